"""Patterns and candidates to a matrix of losses."""
