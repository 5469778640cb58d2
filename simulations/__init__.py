"""Seeded data with a known truth, and the trials that tests and benchmarks run on it."""
