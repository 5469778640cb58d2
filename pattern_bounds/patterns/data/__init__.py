"""Tables in; the keys, labels, patterns and scored pairs of their records out."""
