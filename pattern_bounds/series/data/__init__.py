"""A table to time steps, targets and predictions."""
