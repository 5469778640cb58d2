"""Losses in; the certified and the published bounds for patterns out."""
