"""A finished run in; the assumptions, warnings and sections of its report out."""
