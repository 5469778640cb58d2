"""Text that is not Unicode is never misread in silence, whichever command reads it."""

import pytest

from pattern_bounds import InputError, block
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.reading.load import read_table

ROWS = "".join(f"{n},{n // 2},{n // 4},{n % 7},{n % 5},{n % 3},NAME{n // 2}\n" for n in range(60))
TABLE = "id,pattern,collection,y,a,b,name\n" + ROWS
FORECASTS = ("--predictions", "a,b")
COMMANDS = {
    "block": ("--predicted", "name"),
    "individual": ("--predicted", "name"),
    "mixing": (*FORECASTS, "--ar1", "0.1"),
    "compare": FORECASTS,
    "discover": ("--train", "clean.csv", "--into", "out.csv"),
    "audit labels": ("--predicted", "name"),
    "audit draw": ("--predicted", "name", "--into", "review", "--size", "5"),
}
WORDS = {
    "cp1250": "Łódź",
    "cp1251": "Иван",
    "cp1253": "Αθήνα",
    "cp437": "Müller",
    "mac_roman": "Café",
    "shift_jis": "東京です",
    "gbk": "北京",
    "euc_kr": "서울",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_warns_once(command, pbound, tmp_path):
    (tmp_path / "clean.csv").write_text(TABLE, encoding="utf-8")
    (tmp_path / "a.csv").write_text(TABLE.replace("NAME", "Иван"), encoding="cp1251")
    done = pbound(*command.split(), "a.csv", *COMMANDS[command], "--json")
    assert [row["id"] for row in done.report["warnings"]].count("encoding") == 1
    (line,) = (line for line in done.err.splitlines() if "--encoding" in line)
    assert line.startswith("warning (encoding): a.csv ")
    assert "'Èâàí'" in line


@pytest.mark.parametrize("encoding", [*WORDS, "mixed"])
def test_another_code_page_gets_a_warning_or_a_refusal(encoding, tmp_path):
    path = tmp_path / "a.csv"
    if encoding == "mixed":
        path.write_bytes(TABLE.replace("NAME", "é").encode() + b"60,30,15,1,1,1,\xe9\n")
    else:
        path.write_text(TABLE.replace("NAME", WORDS[encoding]), encoding=encoding)
        assert "cp1252" not in str(block(path, predicted="name", encoding=encoding).to_dict())
    try:
        said = block(path, predicted="name").warnings[0].text
    except InputError as error:
        said = str(error)
    assert "--encoding" in said


def test_a_config_in_a_code_page_gets_the_warning(pbound, tmp_path):
    (tmp_path / "a.csv").write_text(TABLE, encoding="utf-8")
    (tmp_path / "run.yaml").write_text("predictions: a,b  # Иван\n", encoding="cp1251")
    (warning, *_) = pbound("compare", "a.csv", "-c", "run.yaml", "--json").report["warnings"]
    assert warning["id"] == "encoding"
    assert warning["text"].endswith("'Èâàí'. If any is wrong, save it as UTF-8.")


@pytest.mark.parametrize("flag", ["--answers", "--model"])
def test_no_code_page_is_guessed_for_a_file_whose_guesses_are_not_reported(flag, pbound, tmp_path):
    (tmp_path / "a.csv").write_text(TABLE.replace("NAME", "Иван"), encoding="utf-8")
    pairs = '{"match": [\n[{"name": "Иван0"}, {"name": "Иван1"}]], "distinct": []}'
    (tmp_path / "side.json").write_text(pairs, encoding="cp1251")
    done = pbound("discover", "a.csv", flag, "side.json", "--into", "out.csv")
    assert done.status == 2
    assert "side.json, line 2: the text is not valid utf-8. Save it as UTF-8." in done.err


WESTERN = "name\nJosé\nGröße\nFüße\nGefäß\nConceição\n".encode("cp1252")


@pytest.mark.parametrize(
    ("content", "damage"),
    [
        ("name\nKraków\nGdańsk\nWrocław\n".encode("cp1250"), "Wroc³aw"),
        ("name\n山田\n東京\n".encode("shift_jis"), "“Œ‹ž"),
        (WESTERN + "José\n".encode(), "JosÃ©"),
        (WESTERN + b"Smith\n" * 200_000 + "Müller\n".encode(), "MÃ¼ller"),
    ],
    ids=["Polish", "Japanese", "mixed", "mixed at the far end"],
)
def test_the_warning_shows_a_misread_word_among_those_read_right(content, damage, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(content)
    (guess,) = (guess for guess in read_table(path, FileOptions()).guesses if guess.warning)
    assert damage in guess.text


def test_the_advice_for_a_mix_names_the_line(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("name\nJosé\n".encode() + b"Jos\xe9\n")
    assert "--encoding utf-8" in read_table(path, FileOptions()).guesses[0].text
    with pytest.raises(InputError, match="line 3: the text is not valid utf-8"):
        read_table(path, FileOptions(encoding="utf-8"))
