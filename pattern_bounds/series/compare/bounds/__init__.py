"""Differences in score in; confidence sequences for their mean out."""
