"""Kernel models and their training."""
