"""The plot of an engine's report."""
