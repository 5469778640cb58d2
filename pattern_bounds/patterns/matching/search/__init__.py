"""Records in, their nearest neighbours out: blocking, with no labels."""
