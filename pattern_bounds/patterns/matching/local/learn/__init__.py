"""Labelled records of a fit split in, a local pair score out."""
