"""Forecasts in any layout, wide or long, with outcomes or without, in; one table out."""
