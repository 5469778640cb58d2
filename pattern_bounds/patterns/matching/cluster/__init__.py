"""Scored pairs in, clusters out."""
