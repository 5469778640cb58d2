"""Seeded example patterns."""
