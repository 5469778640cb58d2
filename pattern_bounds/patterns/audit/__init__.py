"""Records and clusterings in, bounds on precision and recall out. See docs/theory/audit.md."""
