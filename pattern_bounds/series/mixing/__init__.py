"""`mixing`: a stationary β-mixing series in; a bound on its long-run mean loss out."""
