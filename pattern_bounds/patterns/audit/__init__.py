"""Precision and recall of a clustering, from a reviewed sample. See docs/theory/audit.md."""
