"""Scored rows in; the ranking, verdicts, coverage, gate and warnings out."""
