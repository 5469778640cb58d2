"""Models of β, block layouts, and checks of the data against them."""
