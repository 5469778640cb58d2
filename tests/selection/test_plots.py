import itertools
import sys
from xml.etree import ElementTree

import pytest

matplotlib = pytest.importorskip("matplotlib")

from matplotlib.backends.backend_agg import FigureCanvasAgg  # noqa: E402

from pattern_bounds.report.picture import render  # noqa: E402
from pattern_bounds.report.plot_style import SETTINGS  # noqa: E402
from pattern_bounds.selection.plots.draw import compose  # noqa: E402
from pattern_bounds.selection.report import Report  # noqa: E402

NAMES = ["$x^2$ \\frac", "_hidden", "a\x1b[31m\nb", "模型", "<b>&", "W" * 5000]
PUBLISHED = {"vacuous": True, "guaranteed": False, "note": ""}
INDIVIDUAL = {
    "miss": {"empirical_risk": 0.2, "bound": 0.3},
    "false_link": {"empirical_risk": 0.0667, "bound": 0.1},
}
SERIES = {
    "engine": "mixing",
    "sensitivity": [{"factor": f, "bound": 0.1 + 0.05 * f**0.5} for f in (0.25, 0.5, 2, 4)],
    "diagnostics": {
        "dependence": [
            {"lag": lag, "observed": 0.2 / lag, "noise": 0.03, "assumed": lag**-2}
            for lag in (1, 2, 4, 24, 500)
        ],
        "loss_over_time": [
            {"step": 50 * k, "time": f"2024-01-{k + 1:02} 00:00:00", "mean_loss": loss}
            for k, loss in enumerate([0.1, 0.12, None, 0.07] * 5)
        ],
    },
}


def report_of(names, thresholds=False, parts=None, **changes):
    candidates = [
        {
            "name": name,
            "empirical_risk": 0.1 + 0.5 * k / len(names),
            "bound": 0.15 + 0.5 * k / len(names) if k < 10 else None,
            "threshold": -k if thresholds else None,
        }
        for k, name in enumerate(names)
    ]
    counts = dict.fromkeys(["rows", "units", "fit_units", "certified_units"], 9)
    selected = {"name": names[0], "empirical_risk": 0.1, "bound": 0.15, "parts": parts}
    terms = {"empirical": 0.1, "complexity": 0.4, "confidence": 2.5}
    fields = {
        "schema_version": 1,
        "engine": "individual" if parts else "block",
        "delta": 0.05,
        "data": {"sha256": "", "exact": True, **counts},
        "selected": {"standing": "declared", "informative": True, **selected},
        "baseline_risk": 0.4,
        "largest_loss": 1,
        "candidates": candidates,
        "published": [
            {"id": "theorem-5.2", "value": 3.0, "terms": terms, **PUBLISHED},
            {"id": "theorem-5.3", "value": None, "terms": {}, **PUBLISHED},
        ],
        "assumptions": [],
        "warnings": [],
        "config": {"alpha": 0.25},
    }
    return Report.from_dict(fields | changes)


def texts_of(report):
    svg = ElementTree.fromstring(render(lambda: compose(report), "svg"))
    return [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]


def panel_titled(figure, start):
    return next(axes for axes in figure.axes if start in axes.get_title() + axes.get_title("left"))


@pytest.mark.parametrize(
    ("file_format", "magic"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_bytes_depend_on_the_report_alone(file_format, magic, monkeypatch):
    report = report_of(NAMES, published=[])
    first = render(lambda: compose(report), file_format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"font.size": 30, "text.usetex": True, "savefig.dpi": 20}):
        assert render(lambda: compose(report), file_format) == first
        assert matplotlib.rcParams["font.size"] == 30
    assert first.startswith(magic)
    assert "matplotlib.pyplot" not in sys.modules


def test_names_are_printed_literally():
    texts = texts_of(report_of(NAMES))
    assert {"$x^2$ \\frac", "_hidden", "a\\x1b[31m\\nb", "模型", "<b>&"} <= set(texts)
    assert "W" * 14 + "…" + "W" * 13 in texts
    assert "does not apply" in texts


def test_characters_without_a_glyph_are_spelled_out_where_pbound_draws_them():
    axes = panel_titled(compose(report_of(["模型"])), "Candidates")
    assert axes.get_yticklabels()[0].get_text() == "\\u6a21\\u578b"


def test_the_bars_add_up_to_the_bounds():
    figure = compose(report_of(["a", "b"], parts=INDIVIDUAL))
    for title, ends in (
        ("Terms of the certified", [0.15, 0.25 * 0.3, 0.75 * 0.1]),
        ("Terms of the published", [3.0, 0]),
    ):
        last_term = panel_titled(figure, title).containers[-1]
        assert [bar.get_x() + bar.get_width() for bar in last_term] == pytest.approx(ends)


def test_thresholds_are_drawn_in_order_with_the_baseline_and_the_selected_one():
    axes = panel_titled(compose(report_of(["a", "b"], thresholds=True)), "Risk at each")
    lines = {line.get_label(): line for line in axes.lines}
    assert lines["empirical risk"].get_xydata().tolist() == [[-1, 0.35], [0, 0.1]]
    assert lines["certified bound"].get_xydata().tolist() == [[-1, 0.4], [0, 0.15]]
    assert lines["baseline: never linking"].get_ydata()[0] == 0.4
    assert lines["selected: a"].get_xdata()[0] == 0


@pytest.mark.parametrize(
    ("names", "changes", "panels"),
    [
        (NAMES[::-1], SERIES, 6),
        ([f"c{k}" for k in range(10_000)], {"thresholds": True, "parts": INDIVIDUAL}, 3),
        ([f"c{k}" for k in range(10_000)], {"engine": "mixing", "baseline_risk": None}, 3),
        (["only"], {"thresholds": True, "published": []}, 2),
    ],
)
def test_panels_are_labelled_and_nothing_overlaps(names, changes, panels):
    with matplotlib.rc_context(SETTINGS):
        figure = compose(report_of(names, **changes))
        FigureCanvasAgg(figure).draw()
        legends = [legend for area in figure.subfigs for legend in area.legends]
        boxes = [part.get_tightbbox() for part in (*figure.axes, *legends, *figure.texts)]
    assert len(figure.axes) == panels
    assert all(axes.get_xlabel() and axes.get_ylabel() for axes in figure.axes)
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
