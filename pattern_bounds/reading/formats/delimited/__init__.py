"""Turn CSV and its dialects into a grid of cells: delimiter, records, header, body."""
