"""One table or several in, one table with their columns aligned out."""
