"""A seed in, JSON lines of simulated images out: line segments, some of which form polygons."""

import json
from collections.abc import Iterator

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.simulate.options import ShapesOptions
from pattern_bounds.randomness import stream

Segment = dict[str, float]

CORNER_JITTER = 0.06
SHADE_NOISE = 0.025
HIDDEN_SIDE_CHANCE = 0.08


def simulate_shapes(options: ShapesOptions) -> Iterator[str]:
    """Yield JSONL, one image a line. A polygon is a pattern, and so is each stray segment."""
    rng = stream(options.seed, "shapes")
    for number in range(1, options.images + 1):
        polygons = [_polygon(rng) for _ in range(1 + rng.poisson(options.polygons - 1))]
        strays = [[_stray(rng)] for _ in range(rng.poisson(options.clutter))]
        image = {"collection": f"image-{number}", "patterns": polygons + strays}
        yield json.dumps(image, separators=(",", ":")) + "\n"


def _polygon(rng: np.random.Generator) -> list[Segment]:
    """Three to six sides, roughly equal in length and shade. A side may be hidden from view."""
    sides = int(rng.integers(3, 7))
    radius = rng.uniform(0.04, 0.16)
    centre = rng.uniform(radius, 1 - radius, size=2)
    turns = rng.uniform(0, 2 * np.pi) + 2 * np.pi * np.arange(sides) / sides
    corners = centre + radius * (_direction(turns) + rng.normal(0, CORNER_JITTER, (sides, 2)))
    shades = rng.uniform(0.1, 0.9) + rng.normal(0, SHADE_NOISE, sides)
    seen = [0, *(side for side in range(1, sides) if rng.random() >= HIDDEN_SIDE_CHANCE)]
    return [_segment(corners[side - 1], corners[side], shades[side]) for side in seen]


def _stray(rng: np.random.Generator) -> Segment:
    middle = rng.uniform(0.05, 0.95, size=2)
    half = rng.uniform(0.02, 0.13) * _direction(np.array(rng.uniform(0, np.pi)))
    return _segment(middle - half, middle + half, rng.uniform(0.1, 0.9))


def _direction(turns: Floats) -> Floats:
    return np.stack([np.cos(turns), np.sin(turns)], axis=-1)


def _segment(start: Floats, end: Floats, shade: float) -> Segment:
    (x, y), (across, up) = (start + end) / 2, end - start
    return {
        "x": round(float(x), 3),
        "y": round(float(y), 3),
        "length": round(float(np.hypot(across, up)), 3),
        "angle": round(float(np.degrees(np.arctan2(up, across)))) % 180,
        "shade": round(float(shade), 2),
    }
