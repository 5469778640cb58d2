"""Delimited text: the delimiter, the records, the header, the rows of data, their cells."""
