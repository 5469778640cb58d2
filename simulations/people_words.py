"""The names and places of a made-up country. Frequent ones come first."""

from functools import cache

import numpy as np

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.randomness import stream

# Each with its nickname.
WOMEN = """mary:molly elizabeth:liz jennifer:jen patricia:trish susan:sue margaret:peggy sarah:sally
jessica:jess katherine:kate barbara:barb rebecca:becky maria:mia deborah:debbie victoria:vicky
christine:tina anna:annie samantha:sam alexandra:sasha dorothy:dot stephanie:steph olivia:liv
abigail:abby eleanor:nell josephine:jo charlotte:lottie isabel:bella gabriela:gabi natalia:nat"""
MEN = """james:jim john:jack robert:bob michael:mike william:bill david:dave richard:rick joseph:joe
thomas:tom charles:chuck daniel:dan matthew:matt anthony:tony christopher:chris andrew:drew
edward:ted steven:steve benjamin:ben nicholas:nick alexander:alex samuel:sam patrick:pat
francisco:paco timothy:tim gregory:greg lawrence:larry henry:harry mohammed:mo"""
FAMILIES = """smith johnson brown garcia jones lee miller davis wilson nguyen taylor martin khan
anderson thomas moore patel clark lopez white kim walker young allen king wright chen hill"""
STREETS = "main high church park station oak mill school maple victoria north green lake bridge"
STREET_KINDS = {"Street": "St", "Road": "Rd", "Avenue": "Ave", "Lane": "Ln", "Drive": "Dr"}
MAIL_HOSTS = ("mail.example", "post.example", "inbox.example", "work.example", "uni.example")

_ONSETS = "b br c ch d f g gr h j k l m n p r s sh st t v w z"
_VOWELS = "a a a e e i i o o u ai ea ou"
_CODAS = "- - - - l n r s m ck nd rt"


def _made_up(purpose: str, count: int, endings: str) -> list[str]:
    """Distinct words of one or two syllables and an ending."""
    rng = stream(0, purpose)

    def pick(choices: str) -> Texts:
        return rng.choice(np.array(choices.replace("-", "").split(" "), dtype=object), 3 * count)

    second = np.where(rng.random(3 * count) < 0.6, pick(_VOWELS) + pick(_ONSETS), "")
    words = pick(_ONSETS) + pick(_VOWELS) + pick(_CODAS) + pick(_ONSETS) + second + pick(endings)
    return list(dict.fromkeys(words))[:count]


def _titled(*lists: list[str]) -> Texts:
    return np.array([word.title() for words in lists for word in words], dtype=object)


@cache
def given_names() -> tuple[Texts, Texts]:
    """The names and their nicknames: one row for women, and one for men."""
    names, nicknames = [], []
    for listed, endings in ((WOMEN, "a ia ine elle y"), (MEN, "o an us el er")):
        formal, short = zip(*(entry.split(":") for entry in listed.split()), strict=True)
        rare = _made_up(endings, 3000, endings)
        names.append(_titled(list(formal), rare))
        nicknames.append(_titled(list(short), [name[:4] for name in rare]))
    return np.array(names), np.array(nicknames)


@cache
def surnames() -> Texts:
    return _titled(FAMILIES.split(), _made_up("surnames", 60_000, "er on ey ez ini ov ski a ell"))


@cache
def streets() -> Texts:
    return _titled(STREETS.split(), _made_up("streets", 8000, "ey on ow er ing"))


@cache
def towns() -> Texts:
    return _titled(_made_up("towns", 800, "ton ford ham ville bury field"))


def skewed(rng: np.random.Generator, choices: int, count: int, flatness: float) -> Ints:
    """Zipf–Mandelbrot: the k-th choice has a chance in proportion to 1/(k + flatness)."""
    totals = np.cumsum(1 / (np.arange(choices) + flatness))
    return np.searchsorted(totals, rng.random(count) * totals[-1])
