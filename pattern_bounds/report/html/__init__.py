"""The look that all pages share, and the report as one page."""
