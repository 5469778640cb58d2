"""Forecasts and losses over time: mixing and compare."""
