"""An engine's report in, a figure out."""
