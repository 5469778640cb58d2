"""A certified series in; the report's assumptions, warnings and diagnostics out."""
