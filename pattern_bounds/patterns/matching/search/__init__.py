"""Finds the records that resemble a record, without labels and without scoring all pairs."""
