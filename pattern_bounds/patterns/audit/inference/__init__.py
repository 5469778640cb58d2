"""Reviewed draws in, limits on precision and recall out."""
