"""Labelled patterns in, a bound on the best candidate out: `block`, `individual` and `plan`."""
