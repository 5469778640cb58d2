"""Forecasts or losses over time in; bounds on a long-run mean, or comparisons of models, out."""
