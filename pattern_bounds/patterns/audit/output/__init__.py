"""An audit's limits in, the parts of its report out."""
