"""An earlier output in, numbers that last from run to run out."""
