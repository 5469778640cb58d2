"""Labels and one source of candidates in, a Problem that either engine can certify out."""
