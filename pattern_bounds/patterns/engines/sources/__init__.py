"""Each source of candidates, posed as a problem that either engine can certify."""
