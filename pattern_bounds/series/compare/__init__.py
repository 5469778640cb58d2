"""`compare`: a backtest in; which model led, and how surely, out. No stationarity is assumed."""
