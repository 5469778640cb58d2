"""Arrays in; confidence limits, Rademacher averages and covering numbers out."""
