"""Drawn records in, answers of a clerical review out."""
