"""The certified and the published bounds for patterns."""
