"""Simulated person records with known duplicates.

`python -m simulations.people` writes the files of people in sample_data/ again.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.randomness import stream
from simulations import people_words as words
from simulations.people_words import skewed

Columns = dict[str, Texts]
FEATURES = ("first_name", "surname", "birth_date", "street", "town", "postcode", "phone", "email")
SWAPS = (("first_name", "surname"), ("street", "town"), ("phone", "email"))
DAYS = np.arange("1930-01-01", "2010-01-01", dtype="datetime64[D]").astype(str).astype(object)
NUMERALS = np.arange(10_000).astype(str).astype(object)
PADDED = np.array([numeral.zfill(4) for numeral in NUMERALS], dtype=object)


@dataclass(frozen=True)
class Noise:
    """Chances: the first two for each cell, the rest for each record."""

    typing_error: float
    missing: float
    swap: float
    nickname: float
    move: float
    new_surname: float


SETTINGS = {
    "easy": Noise(0.05, 0.04, 0.02, 0.05, 0.05, 0.01),
    "hard": Noise(0.15, 0.15, 0.08, 0.15, 0.15, 0.04),
}


def people(
    records: int, setting: str | Noise = "easy", seed: int = 0, mean_size: float = 2
) -> pd.DataFrame:
    """`id`, `pattern` (the person) and FEATURES as text, in random order; "" where missing.

    A person has `mean_size` records on average, but one in a hundred has nine times as many
    duplicates. Every record is noisy.
    """
    rng = stream(seed, "people")
    noise = SETTINGS[setting] if isinstance(setting, str) else setting
    duplicates = (mean_size - 1) * np.where(rng.random(records) < 0.01, 9, 1)
    sizes = rng.geometric(1 / (1 + duplicates))
    person = np.repeat(np.arange(records), sizes)[:records]
    count = int(person[-1]) + 1
    person = rng.permutation(person)
    cells = {name: column[person] for name, column in _population(rng, count).items()}

    def some(chance: float) -> Ints:
        return np.flatnonzero(rng.random(records) < chance)

    moved, renamed, informal = some(noise.move), some(noise.new_surname), some(noise.nickname)
    for name, column in _homes(rng, count).items():
        cells[name][moved] = column[person[moved]]
    cells["surname"][renamed] = _surnames(rng, count)[person[renamed]]
    cells["first_name"][informal] = cells["nickname"][informal]
    initialled, abbreviated = some(noise.nickname / 3), some(0.3)
    cells["first_name"][initialled] = [name[0] for name in cells["first_name"][initialled]]
    cells["street"][abbreviated] = cells["short_street"][abbreviated]
    for name in FEATURES:
        mistyped = some(noise.typing_error)
        slip = _wrong_date if name == "birth_date" else _mistyped
        chances = rng.random((len(mistyped), 3)).tolist()
        cells[name][mistyped] = list(map(slip, cells[name][mistyped], chances))
        cells[name][some(noise.missing)] = ""
    for (one, other), share in zip(SWAPS, (1, 0.5, 0.25), strict=True):
        rows = some(noise.swap * share)
        cells[one][rows], cells[other][rows] = cells[other][rows], cells[one][rows]
    # Renumbered, or neighbouring labels would give the households away.
    labels = [f"person-{number}" for number in (pd.factorize(person)[0] + 1).tolist()]
    columns = {"pattern": labels} | {name: cells[name] for name in FEATURES}
    frame = pd.DataFrame(columns, dtype=object)
    frame.insert(0, "id", np.arange(1, records + 1))
    return frame


def _population(rng: np.random.Generator, count: int) -> Columns:
    """Households share a home and mostly a surname and a phone. Twins share a birthday too."""
    household = np.cumsum(rng.random(count) < 0.55)
    cells = {name: column[household] for name, column in _homes(rng, count + 1).items()}
    own_name, own_phone = rng.random(count) < 0.2, rng.random(count) < 0.5
    cells["surname"] = np.where(
        own_name, _surnames(rng, count), _surnames(rng, count + 1)[household]
    )
    cells["phone"] = np.where(own_phone, _phones(rng, count), cells["phone"])
    born = rng.integers(len(DAYS), size=count)
    twins = np.flatnonzero((np.diff(household) == 0) & (rng.random(count - 1) < 0.04))
    born[twins + 1] = born[twins]
    cells["birth_date"] = DAYS[born]
    names, nicknames = words.given_names()
    given = rng.integers(2, size=count), skewed(rng, names.shape[1], count, 4)
    cells["first_name"], cells["nickname"] = names[given], nicknames[given]
    hosts = np.array(words.MAIL_HOSTS)[skewed(rng, len(words.MAIL_HOSTS), count, 1)].tolist()
    styles = rng.integers(400, size=count).tolist()
    emails = map(_email, cells["first_name"], cells["surname"], hosts, styles)
    cells["email"] = np.array(list(emails), dtype=object)
    return cells


def _homes(rng: np.random.Generator, count: int) -> Columns:
    town = skewed(rng, len(words.towns()), count, 1)
    street = skewed(rng, len(words.streets()), count, 5)
    kind = (street + town) % len(words.STREET_KINDS)
    start = NUMERALS[1 + skewed(rng, 2000, count, 10)] + " " + words.streets()[street] + " "
    return {
        "street": start + np.array(list(words.STREET_KINDS), dtype=object)[kind],
        "short_street": start + np.array(list(words.STREET_KINDS.values()), dtype=object)[kind],
        "town": words.towns()[town],
        "postcode": NUMERALS[100 + town * 37 % 900]
        + NUMERALS[10 + street % (2 + 80 // (town + 1))],
        "phone": _phones(rng, count),
    }


def _surnames(rng: np.random.Generator, count: int) -> Texts:
    return words.surnames()[skewed(rng, len(words.surnames()), count, 8)]


def _phones(rng: np.random.Generator, count: int) -> Texts:
    exchange = NUMERALS[200 + skewed(rng, 800, count, 20)]
    return "555-" + exchange + "-" + PADDED[rng.integers(len(PADDED), size=count)]


def _email(first_name: str, surname: str, host: str, style: int) -> str:
    """Three people in ten have none."""
    if style < 120:
        return ""
    if style < 220:
        return f"{first_name}.{surname}@{host}".lower()
    if style < 320:
        return f"{first_name[0]}{surname}{style % 100}@{host}".lower()
    return f"{first_name}{style % 100}@{host}".lower()


def _mistyped(cell: str, chances: list[float]) -> str:
    """One character wrong, dropped, added, or exchanged with the next."""
    if len(cell) < 2:
        return cell
    place = int(chances[0] * (len(cell) - 1) + 0.5)
    before, here, after = cell[:place], cell[place], cell[place + 1 :]
    keys = "0123456789" if here.isdigit() else "aeioubcdghklmnprst"
    key = keys[int(chances[1] * len(keys))]
    slips = (key + after, after, here + key + after, after[:1] + here + after[1:])
    return (before + slips[int(chances[2] * len(slips))]).strip()


def _wrong_date(cell: str, chances: list[float]) -> str:
    """Day and month exchanged, a default, or a wrong digit. A few are then no date at all."""
    if chances[0] > 0.9:
        return _mistyped(cell, [chances[1], chances[2], 0.0])
    year, month, day = cell.split("-")
    if chances[0] < 0.3 and day <= "12":
        return f"{year}-{day}-{month}"
    if chances[0] < 0.45:
        return f"{year}-01-01"
    if chances[0] < 0.7 and day < "29":
        return f"{year[:3]}{int(chances[1] * 10)}-{month}-{day}"
    return f"{year}-{month}-{1 + int(chances[1] * 28):02}"


def sample_files() -> dict[str, str]:
    """The text of each file of people in sample_data/."""
    labelled, new = people(1500, "hard", seed=1), people(4000, "hard", seed=2)
    frames = {
        "people_labelled.csv": labelled,
        "people.csv": new.drop(columns="pattern"),
        "people_truth.csv": new[["id", "pattern"]],
    }
    return {name: frame.to_csv(index=False, lineterminator="\n") for name, frame in frames.items()}


if __name__ == "__main__":
    for file_name, text in sample_files().items():
        (Path(__file__).parent.parent / "sample_data" / file_name).write_bytes(text.encode())
