"""The pair score that is learned on a fit split."""
