"""A model of format 1, or a distance, in; clusters out."""
