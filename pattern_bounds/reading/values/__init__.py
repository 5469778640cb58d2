"""Cells in; numbers, dates and labels out."""
