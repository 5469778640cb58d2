"""A seed in, simulated labelled patterns out."""
