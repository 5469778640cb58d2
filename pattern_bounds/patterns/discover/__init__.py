"""Partitions new records with a saved model."""
