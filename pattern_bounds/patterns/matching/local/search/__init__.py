"""Records in, candidate pairs out: blocking for the local score."""
