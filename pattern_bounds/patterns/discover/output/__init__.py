"""Grouped rows in, the files that `discover` writes out."""
