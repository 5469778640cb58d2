"""Sets of records in, scores out, by a thresholded pair score, a partition or a user's function."""
