import copy
import json
import pickle

import pandas as pd
import pytest

import pattern_bounds
from pattern_bounds.commands.settings import resolve
from pattern_bounds.patterns.engines.options import BlockOptions
from pattern_bounds.series.mixing.options import MixingOptions


def config_of(tmp_path, text, kind, **given):
    path = tmp_path / "run.yaml"
    path.write_text(text)
    return resolve(kind, None, {"config": path, **given}).options


def test_yaml_as_people_type_it(tmp_path):
    text = "delta: 1e-3\nexact: no\npattern: no\nseed: 010\nfeatures: [007, b]\nthresholds: 1, 2\n"
    options = config_of(tmp_path, text, BlockOptions)
    assert (options.delta, options.exact, options.pattern, options.seed) == (1e-3, False, "no", 10)
    assert (options.features, options.thresholds) == (("007", "b"), (1, 2))


def test_paths_are_relative_to_the_file_and_flags_beat_it(pbound, losses, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/run.yaml").write_text(
        "data: ../losses.csv\nlosses: yes\ndelta: 0.2\nseed: 3\noutput: out.json\n"
    )
    report = pbound("block", "-c", "sub/run.yaml", "--delta", "0.01", "--json").report
    assert (report["delta"], report["config"]["seed"]) == (0.01, 3)
    assert json.loads((tmp_path / "sub/out.json").read_text()) == report


def test_a_flag_displaces_the_files_other_model(tmp_path):
    text = "losses: true\nbeta0: 1\nr: 2\n"
    assert config_of(tmp_path, text, MixingOptions, independent=True).beta0 is None
    assert config_of(tmp_path, text, MixingOptions, r="3").beta0 == 1
    text = "features: [x]\nthresholds: [1]\n"
    assert config_of(tmp_path, text, BlockOptions, pairs="p.csv").thresholds is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\ndetla: 0.1", "line 2: there is no key 'detla'. Did you mean 'delta'?"),
        ("max-risk: 0.1", "Did you mean 'max_risk'?"),
        ("scorer: os:getcwd", "never runs code"),
        ("\ndelta: 5", "line 2: delta is '5', but it should be less than 1."),
        ("delta: .nan", "line 1: delta is"),
        ("delta: 0.1\ndelta: 0.2", "line 2"),
        ("pairs: [a, b]", "Give one path."),
    ],
)
def test_a_bad_config_is_named_by_line(pbound, losses, tmp_path, text, message):
    (tmp_path / "run.yaml").write_text(text)
    outcome = pbound("block", losses, "--losses", "-c", "run.yaml")
    assert outcome.status == 2
    assert message in outcome.err


@pytest.mark.parametrize("engine", ["block", "mixing"])
def test_a_reports_config_repeats_the_run(pbound, losses, tmp_path, engine):
    first = pbound(engine, losses, "--losses", "--delta", "1e-9", "--seed", "4", "--json")
    (tmp_path / "again.yaml").write_text(json.dumps(first.report["config"]))
    assert pbound(engine, losses, "-c", "again.yaml", "--json").out == first.out


def test_python_gives_the_command_lines_report_frozen(pbound, losses):
    report = pattern_bounds.mixing(losses, losses=True, independent=True)
    assert (
        report.to_dict() == pbound("mixing", losses, "--losses", "--independent", "--json").report
    )
    from_frame = pattern_bounds.mixing(pd.read_csv(losses), losses=True, independent=True)
    assert from_frame.selected == report.selected
    assert pickle.loads(pickle.dumps(report)) == copy.deepcopy(report) == report
    with pytest.raises(ValueError, match="frozen"):
        report.selected.bound = 0
    with pytest.raises(TypeError):
        report.config["delta"] = 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [({"detla": 0.1}, "Did you mean 'delta'"), ({"delta": True}, "number"), ({}, "No data")],
)
def test_python_refuses_bad_keywords(options, message):
    with pytest.raises(pattern_bounds.InputError, match=message):
        pattern_bounds.block(**options)


def test_a_flag_turns_off_a_switch_of_the_file(pbound, losses, tmp_path):
    (tmp_path / "run.yaml").write_text("losses: true\nindependent: true\njson: true\n")
    run = ("mixing", losses, "-c", "run.yaml")
    assert pbound(*run).report["config"]["independent"]
    assert not pbound(*run, "--no-independent").report["config"]["independent"]
    assert not pbound(*run, "--no-json").out.startswith("{")
