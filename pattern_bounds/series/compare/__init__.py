"""The lead of one forecaster over another, with no stationarity assumed."""
