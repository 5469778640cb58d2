"""Splink on a file of simulated people, with its own comparisons, trained without labels.

python -m benchmarks.people_splink PEOPLE.csv CLUSTERS.csv [PAIRS.csv]
"""

import sys
from pathlib import Path

from benchmarks.timing import Cost, process_cost

THRESHOLD = 0.9
LOWEST_SCORE_KEPT = 0.01
# Between them they let any one or two columns be wrong, and none is so loose as to be quadratic.
BLOCKS = (
    ("first_name", "surname"),
    ("surname", "birth_date"),
    ("first_name", "birth_date"),
    ("postcode", "birth_date"),
    ("postcode", "surname"),
    ("postcode", "first_name"),
    ("street", "town"),
    ("phone",),
    ("email",),
)


def splink_cost(people: Path, clusters: Path, pairs: Path | None = None) -> Cost:
    """Times the job as a whole process, from reading the CSV to writing `id,cluster`.

    `pairs` also gets `left,right,score`, from which any other threshold can be scored.
    """
    outputs = [clusters] if pairs is None else [clusters, pairs]
    return process_cost(sys.executable, "-m", "benchmarks.people_splink", people, *outputs)


def link(people: str, clusters: str, pairs: str | None = None) -> None:
    import duckdb
    import splink.comparison_level_library as level
    import splink.comparison_library as compare
    from splink import DuckDBAPI, Linker, SettingsCreator, block_on

    # One comparison for the three columns, which would otherwise count one fact three times.
    address_levels = [
        level.And(*map(level.NullLevel, ("street", "town", "postcode"))),
        level.ExactMatchLevel("street"),
        level.JaroWinklerLevel("street", 0.92),
        level.ExactMatchLevel("postcode", term_frequency_adjustments=True),
        level.ExactMatchLevel("town", term_frequency_adjustments=True),
        level.ElseLevel(),
    ]
    settings = SettingsCreator(
        link_type="dedupe_only",
        unique_id_column_name="id",
        blocking_rules_to_generate_predictions=[block_on(*columns) for columns in BLOCKS],
        retain_matching_columns=False,
        comparisons=[
            compare.ForenameSurnameComparison("first_name", "surname"),
            compare.DateOfBirthComparison("birth_date", input_is_string=True),
            compare.CustomComparison(address_levels, output_column_name="address"),
            compare.DamerauLevenshteinAtThresholds("phone", [1]),
            compare.EmailComparison("email"),
        ],
    )
    connection = duckdb.connect()
    connection.read_csv(people, all_varchar=True).create("people")
    linker = Linker(DuckDBAPI(connection).register("people"), settings, log_level="ERROR")
    sure = [
        block_on("first_name", "surname", "birth_date"),
        block_on("first_name", "phone"),
        block_on("birth_date", "email"),
    ]
    linker.training.estimate_probability_two_random_records_match(sure, recall=0.7)
    linker.training.estimate_u_using_random_sampling(max_pairs=2e6, seed=0)
    for rule in (block_on("first_name", "surname"), block_on("birth_date", "email")):
        linker.training.estimate_parameters_using_expectation_maximisation(
            rule, estimate_without_term_frequencies=True
        )
    scored = linker.inference.predict(threshold_match_probability=LOWEST_SCORE_KEPT)
    found = linker.clustering.cluster_pairwise_predictions_at_threshold(scored, THRESHOLD)
    found.as_duckdbpyrelation().select("id, cluster_id as cluster").write_csv(clusters)
    if pairs:
        renamed = 'id_l as "left", id_r as "right", match_probability as score'
        scored.as_duckdbpyrelation().select(renamed).write_csv(pairs)


if __name__ == "__main__":
    link(*sys.argv[1:])
