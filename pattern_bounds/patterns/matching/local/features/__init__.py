"""Columns in, the local score's comparisons out."""
