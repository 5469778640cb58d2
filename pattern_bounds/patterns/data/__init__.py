"""A table to labelled patterns and scored pairs."""
