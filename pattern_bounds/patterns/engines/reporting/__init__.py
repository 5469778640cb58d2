"""The assumptions, warnings and sections of the two engines' reports."""
