"""What is judged: distances, scored pairs, partitions and scorers."""
