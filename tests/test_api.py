import inspect
import pydoc
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import pattern_bounds
from pattern_bounds.commands.registry import COMMANDS, load
from tools.write_api_stub import STUB, stub_text

FUNCTIONS = [name for name in pattern_bounds.__all__ if name.islower()]
LOSSES = 1.0 * (np.random.default_rng(0).random((400, 40)) < 0.2)


def test_the_stub_is_current():
    assert STUB.read_text(encoding="utf-8") == stub_text(), "Run tools/write_api_stub.py."


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_option_is_a_documented_keyword(name):
    function = getattr(pattern_bounds, name)
    keys = set(load(COMMANDS[name.replace("_", " ")].options).names()) - {"json"}
    keys -= set() if "html" in keys else {"details"}
    assert set(inspect.signature(function).parameters) == {"data", "config", *keys}
    shown = pydoc.render_doc(function)
    assert all(shown.count(f" {key}: ") >= 2 for key in keys)


def test_an_array_gives_the_bound_of_its_frame():
    from_array = pattern_bounds.block(LOSSES, losses=True)
    from_frame = pattern_bounds.block(pd.DataFrame(LOSSES).add_prefix("m"), losses=True)
    assert from_array.selected.bound == from_frame.selected.bound


def test_a_report_shows_itself_in_a_few_lines_and_names_stay_text():
    frame = pd.DataFrame(LOSSES).add_prefix("<b>$\x1b")
    report = pattern_bounds.block(frame, losses=True)
    assert len(repr(report).splitlines()) <= 8
    assert len(repr(report)) < 600
    assert "\x1b" not in repr(report)
    notebook = ElementTree.fromstring(f"<div>{report._repr_html_()}</div>")
    first_cell = "".join(notebook.find("table/tr/td").itertext())
    assert first_cell == report.selected.name.replace("\x1b", r"\x1b")
