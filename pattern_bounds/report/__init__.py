"""What every result has, and its text, JSON and files."""
