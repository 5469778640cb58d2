"""Candidates' risks and bounds in; the best one's report, text and plot out, for all engines."""
