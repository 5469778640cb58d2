"""Turn a file or a DataFrame into a Table. `load` is the way in; `formats.detect` lists formats."""
