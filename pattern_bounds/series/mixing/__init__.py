"""The steps of the mixing engine, which bounds a long-run mean."""
