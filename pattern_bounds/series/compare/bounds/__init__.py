"""Arrays in, limits out: the martingale bound on a mean of conditional means."""
