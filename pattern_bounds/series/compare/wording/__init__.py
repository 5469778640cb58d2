"""A comparison in; its sentences and tables out, as plain text."""
