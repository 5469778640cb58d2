"""Pairs that a person judged in, and pairs to be judged out."""
