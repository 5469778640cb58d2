"""Bytes in, cells out: delimited text, JSON, workbooks and DataFrames."""
