"""From the rows of a table to each model's loss on each unit."""
