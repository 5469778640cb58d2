"""Compared pairs and any answers in, match weights out."""
