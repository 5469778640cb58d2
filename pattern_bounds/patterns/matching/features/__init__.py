"""Columns in, comparisons of pairs of records out."""
