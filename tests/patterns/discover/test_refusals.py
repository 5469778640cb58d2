import json
from pathlib import Path

import pytest

from pattern_bounds.patterns.discover import checks, rows


def edited(change):
    def content(text):
        change(saved := json.loads(text))
        return json.dumps(saved)

    return content


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "not a pbound model, or is damaged"),
        (lambda text: '{"schema_version": 1}', "not a pbound model"),
        (lambda text: "[" * 100_000, "not a pbound model"),
        (edited(lambda m: m.update(version=2, more=1)), "from a newer pbound"),
        (edited(lambda m: m.pop("tuning")), "damaged at tuning"),
        (edited(lambda m: m["tuning"].update(slope=0)), "damaged at tuning.slope"),
        (edited(lambda m: m["score"]["terms"][0]["points"].pop()), "terms.0.points"),
        (edited(lambda m: m["score"]["terms"][0].update(comparison="x")), "do not fit"),
        (edited(lambda m: m["score"]["columns"].pop()), "do not fit"),
        (edited(lambda m: m["score"]["columns"][0].update(spelling=None)), "spelling"),
    ],
)
def test_a_bad_model_is_named(pbound, model, new, damage, message):
    Path("m.json").write_text(damage(model.read_text()))
    status, out, err = pbound("discover", "new.csv", "--model", "m.json")
    assert (status, out) == (2, "")
    assert "m.json" in err
    assert message in err


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda f: f.drop(columns=["town", "phone"]), (), "lacks 'phone', 'town'"),
        (lambda f: f.assign(Confidence=1), (), "already has the column 'Confidence'"),
        (lambda f: f.drop(columns="id"), ("--pairs-into", "p.csv"), "--pairs-into refers"),
        (lambda f: f, ("--collection", "email"), "the collection is empty"),
        (lambda f: f, ("--into", "old.csv"), "exists"),
        (lambda f: f, ("--into", "a.xlsx"), "plain CSV"),
        (lambda f: f, ("--delta", 0.01), "earned with --delta 0.05"),
        (lambda f: f, ("--features", "town"), "--features is for learning"),
        (lambda f: f, ("--train", "old.csv"), "--train is for learning"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(pbound, model, new, change, flags, message):
    change(new).to_csv("new.csv", index=False)
    Path("old.csv").write_text("kept")
    status, _, err = pbound("discover", "new.csv", "--model", model, *flags)
    assert status == 2
    assert message in err
    assert sorted(path.name for path in Path().iterdir()) == ["new.csv", "old.csv"]
    assert Path("old.csv").read_text() == "kept"


def test_a_model_is_needed(pbound, new):
    assert "needs a model" in pbound("discover", "new.csv").err


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_CELLS_COMPARED"])
def test_too_much_data_is_refused(pbound, model, new, monkeypatch, limit):
    monkeypatch.setattr(checks, limit, 399)
    assert "discover takes 399" in pbound("discover", "new.csv", "--model", model).err


def test_an_interrupted_run_leaves_no_file(pbound, model, new, monkeypatch):
    def interrupted(self):
        yield b"id"
        raise KeyboardInterrupt

    monkeypatch.setattr(rows.Rows, "csv", interrupted)
    flags = ("--into", "a.csv", "--pairs-into", "b.csv")
    assert pbound("discover", "new.csv", "--model", model, *flags).status == 130
    assert [path.name for path in Path().iterdir()] == ["new.csv"]
