"""Options of the simulators of patterns."""

from pattern_bounds.options.common import SIMULATED, SeedOptions
from pattern_bounds.options.declare import Whole, option


class ShapesOptions(SeedOptions):
    images: Whole = option(400, SIMULATED, "Number of images.", metavar="N", ge=1, le=10**6)
    polygons: Whole = option(
        3, SIMULATED, "Mean number of polygons in an image.", metavar="N", ge=1, le=10**4
    )
    clutter: Whole = option(
        6, SIMULATED, "Mean number of stray segments in an image.", metavar="N", ge=0, le=10**5
    )


class CrimesOptions(SeedOptions):
    series: Whole = option(1200, SIMULATED, "Number of crime series.", metavar="N", ge=1, le=10**6)
    max_size: Whole = option(8, SIMULATED, "No series has more crimes.", metavar="B", ge=1, le=1000)
