"""A seed in, two simulated tables that list some of the same people out, with the truth.

`python -m simulations.two_tables` writes them to sample_data/ again.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.randomness import stream
from simulations.people import Noise, people

NOISE = Noise(typing_error=0.1, missing=0.08, swap=0.03, nickname=0.1, move=0.05, new_surname=0.02)
MEMBER_COLUMNS = {
    "surname": "Family name",
    "first_name": "Given name",
    "email": "E-mail",
    "birth_date": "Born",
    "street": "Address",
    "town": "City",
    "phone": "Tel",
}


def two_tables(records: int, seed: int = 0) -> dict[str, pd.DataFrame]:
    """`customers` and `members`, each with its `pattern`. Nobody is in one table twice."""
    frame = people(records, NOISE, seed, mean_size=4).drop(columns="id")
    frame["member"] = stream(seed, "tables").random(records) < 0.45
    frame = frame.drop_duplicates(["pattern", "member"])
    customers = frame[~frame["member"]].drop(columns="member")
    members = frame[frame["member"]][["pattern", *MEMBER_COLUMNS]].rename(columns=MEMBER_COLUMNS)
    members["Family name"] = members["Family name"].str.upper()
    members["Tel"] = members["Tel"].str.replace(r"^(\d{3})-", r"(\1) ", regex=True)
    members["Born"] = members["Born"].str.replace(r"^(\d+)-(\d+)-(\d+)$", r"\3/\2/\1", regex=True)
    # Shuffled apart, or the order of the rows would give the matches away.
    members = members.iloc[stream(seed, "members").permutation(len(members))]
    tables = {"customers": customers, "members": members}
    for table in tables.values():
        table.insert(0, "id", np.arange(1, len(table) + 1))
    return tables


def sample_files() -> dict[str, str]:
    """The text of each of the three files in sample_data/."""
    tables = two_tables(3000, seed=1)
    truth = pd.concat(tables, names=["source_dataset", "row"]).reset_index()
    frames = {f"{name}.csv": table.drop(columns="pattern") for name, table in tables.items()}
    frames["customers_members_truth.csv"] = truth[["source_dataset", "id", "pattern"]]
    return {name: frame.to_csv(index=False, lineterminator="\n") for name, frame in frames.items()}


if __name__ == "__main__":
    for file_name, text in sample_files().items():
        (Path(__file__).parent.parent / "sample_data" / file_name).write_bytes(text.encode())
