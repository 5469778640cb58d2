import json
from pathlib import Path

import pytest

from pattern_bounds.patterns.discover import checks
from pattern_bounds.patterns.discover.output import formats
from pattern_bounds.patterns.model.file import load_model


def edited(change):
    def content(text):
        change(saved := json.loads(text))
        return json.dumps(saved)

    return content


OLD = Path(__file__).parents[2] / "saved" / "model" / "1" / "people.json"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "not a pbound model, or is damaged"),
        (lambda text: '{"schema_version": 1}', "not a pbound model"),
        (lambda text: "[" * 100_000, "not a pbound model"),
        (edited(lambda m: m.update(version=3, more=1)), "from a newer pbound"),
        (edited(lambda m: m.pop("tuning")), "tuning does not fit"),
        (edited(lambda m: m["tuning"].update(slope=0)), "damaged at tuning.slope"),
        (edited(lambda m: m["score"]["terms"][0]["points"].pop()), "terms.0.points"),
        (edited(lambda m: m["score"]["terms"][0].update(comparison="x")), "do not fit"),
        (edited(lambda m: m["score"]["columns"].pop()), "do not fit"),
        (edited(lambda m: m["score"]["columns"][0].update(spelling=None)), "spelling"),
    ],
)
def test_a_bad_model_is_named(pbound, damage, message):
    Path("m.json").write_text(damage(OLD.read_text()))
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
        (lambda f: f, ("--into", "a.json"), "plain CSV"),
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


@pytest.mark.parametrize(
    "change",
    [
        lambda m: m["certificate"].update(bound=0.001),
        lambda m: m["score"].update(base=0.5),
        lambda m: m.update(version=1),
        lambda m: m.pop("checksum"),
    ],
)
def test_an_edited_model_fails_its_checksum(pbound, model, change):
    Path("m.json").write_text(edited(change)(model.read_text()))
    assert "checksum fails" in pbound("discover", "new.csv", "--model", "m.json").err


def test_an_indented_model_opens(model, tmp_path):
    (tmp_path / "m.json").write_text(json.dumps(json.loads(model.read_text()), indent=2))
    assert load_model(tmp_path / "m.json") == load_model(model)


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--questions-into", "q.csv"], "cannot learn from answers"), (["copy.csv"], "--links all")],
)
def test_an_old_model_is_not_asked_for_what_it_cannot_do(pbound, new, flags, message):
    new.to_csv("copy.csv", index=False)
    assert message in pbound("discover", "new.csv", *flags, "--model", OLD).err


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_CELLS_COMPARED"])
def test_too_much_data_is_refused(pbound, model, new, monkeypatch, limit):
    monkeypatch.setattr(checks, limit, 199)
    assert "discover takes 199" in pbound("discover", "new.csv", "--model", model).err


def test_an_interrupted_run_leaves_no_file(pbound, model, new, monkeypatch):
    def interrupted(sheet, raw):
        yield b"id"
        raise KeyboardInterrupt

    monkeypatch.setattr(formats, "_csv", interrupted)
    flags = ("--into", "a.csv", "--pairs-into", "b.csv")
    assert pbound("discover", "new.csv", "--model", model, *flags).status == 130
    assert [path.name for path in Path().iterdir()] == ["new.csv"]
