"""A Discovery in, a figure of its patterns' sizes and its rows' confidence out."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter

from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.report.plot_style import DOTS_PER_INCH, EMPIRICAL


def compose(found: Discovery) -> Figure:
    figure = Figure(figsize=(8, 3), dpi=DOTS_PER_INCH, layout="constrained")
    by_size, by_confidence = figure.subplots(1, 2)
    sizes, counts = zip(*((size.size, size.patterns) for size in found.sizes), strict=True)
    by_size.vlines(sizes, 0.5, counts, color=EMPIRICAL, linewidth=3)
    by_size.set(title="Patterns by size", xlabel="rows in the pattern", ylabel="patterns")
    by_size.set_yscale("log")
    by_size.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    middles = [(tenth + 0.5) / 10 for tenth in range(10)]
    by_confidence.bar(middles, found.confidence_tenths, 0.09, color=EMPIRICAL, log=True)
    by_confidence.set(title="Rows by confidence", xlabel="confidence", ylabel="rows", xlim=(0, 1))
    for axes in (by_size, by_confidence):
        # The default labels are typeset as formulas, which the plot style turns off.
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.set_ylim(bottom=0.5)
    return figure
