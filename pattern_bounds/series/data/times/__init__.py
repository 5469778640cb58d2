"""A table's columns of times, cutoffs and series in; its rows in time order out."""
