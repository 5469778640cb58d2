"""A result in, the paragraphs and tables of its page out."""
