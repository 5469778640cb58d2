"""A table in; its time steps, outcomes and forecasts out, with the losses that score them."""
