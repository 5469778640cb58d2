# Written by tools/write_api_stub.py from the declared options. Do not edit.
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from numpy.typing import NDArray
from pandas import DataFrame

from pattern_bounds.patterns.audit.result import AuditDraw as AuditDraw
from pattern_bounds.patterns.audit.result import AuditReport as AuditReport
from pattern_bounds.patterns.discover.result import Discovery as Discovery
from pattern_bounds.selection.report import Report as Report
from pattern_bounds.series.compare.result import Comparison as Comparison

def audit_draw(
    data: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    *,
    into: str | PathLike[str] | None = None,
    predicted: str | Iterable[str] | None = None,
    pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    thresholds: float | Iterable[float] | None = None,
    size: int = 200,
    max_size: int | None = None,
    delta: float = 0.05,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    limit: Literal["gaffke", "betting"] = "gaffke",
    min_precision: float | None = None,
    min_recall: float | None = None,
    metric: Literal["bcubed", "pair"] = "bcubed",
    id: str | None = None,
    source: str | None = None,
    score: str | None = None,
    collection: str | None = None,
    against: str | None = None,
    against_file: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    open_ended: bool = False,
    reserve: int = 0,
    features: str | Iterable[str] | None = None,
    look_alikes: int = 10,
    list_up_to: int | None = None,
    semicolons: bool = False,
    more: int | None = None,
    follow_up: bool = False,
    restore: bool = False,
    as_drawn: bool = False,
    config: str | PathLike[str] | None = None,
) -> AuditDraw:
    """Draw records to review.

    The keywords are the options of `pbound audit draw`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array.
        into: The new folder to write.
        predicted: Columns that each hold a partition.
        pairs: A matcher's scored pairs.
        thresholds: Lowest scores that link.
        size: How many draws. Default: 200.
        max_size: No true cluster is larger. Pair recall needs it.
        delta: The bound may fail with this probability. Default: 0.05.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        limit: The confidence limit. betting is wider, and its proof is textbook. One of: gaffke,
            betting. Default: gaffke.
        min_precision: Choose the lowest threshold certified to reach this.
        min_recall: The chosen or only candidate must reach this recall.
        metric: Count by records (B-cubed) or by pairs. One of: bcubed, pair. Default: bcubed.
        id: Column of ids; 'id' and 'unique_id' are found.
        source: Column of each record's table; 'source_dataset' is found.
        score: Score column of --pairs.
        collection: Labels count within its values; 'collection' is found.
        against: The old clustering, to bound each gain over it.
        against_file: Take --against from this earlier file, by id.
        open_ended: Stop or draw more at will, for wider bounds.
        reserve: Keep places for this many later candidates. Default: 0.
        features: The only columns shown and searched.
        look_alikes: How long a usual list is; 0 skips the search. Default: 10.
        list_up_to: List clusters up to this size whole. Default: 100, or a larger --max-size.
        semicolons: Separate cells as Excel does in much of Europe.
        more: Add draws to an open-ended audit.
        follow_up: Add the neighbours of the matches confirmed so far.
        restore: Put deleted rows back into the worksheet.
        as_drawn: Go on though the data has changed since the draw.
        config: A YAML file of these options. Keywords beat it.
    """

def audit_labels(
    data: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    *,
    pattern: str = "pattern",
    predicted: str | Iterable[str] | None = None,
    pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    thresholds: float | Iterable[float] | None = None,
    drawn: str | None = None,
    delta: float = 0.05,
    details: bool = False,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    html: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    limit: Literal["gaffke", "betting"] = "gaffke",
    min_precision: float | None = None,
    min_recall: float | None = None,
    metric: Literal["bcubed", "pair"] = "bcubed",
    id: str | None = None,
    source: str | None = None,
    score: str | None = None,
    collection: str | None = None,
    against: str | None = None,
    against_file: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    max_size: int | None = None,
    no_label: str | Iterable[str] | None = None,
    true_pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    config: str | PathLike[str] | None = None,
) -> AuditReport:
    """Precision and recall, from labels already in hand.

    The keywords are the options of `pbound audit labels`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array.
        pattern: Column of pattern labels. Default: pattern.
        predicted: Columns that each hold a partition.
        pairs: A matcher's scored pairs.
        thresholds: Lowest scores that link.
        drawn: How many times each record was drawn, uniformly.
        delta: The bound may fail with this probability. Default: 0.05.
        details: Print the full tables.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        html: Also write the report as one web page. It quotes records only with --details.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        limit: The confidence limit. betting is wider, and its proof is textbook. One of: gaffke,
            betting. Default: gaffke.
        min_precision: Choose the lowest threshold certified to reach this.
        min_recall: The chosen or only candidate must reach this recall.
        metric: Count by records (B-cubed) or by pairs. One of: bcubed, pair. Default: bcubed.
        id: Column of ids; 'id' and 'unique_id' are found.
        source: Column of each record's table; 'source_dataset' is found.
        score: Score column of --pairs.
        collection: Labels count within its values; 'collection' is found.
        against: The old clustering, to bound each gain over it.
        against_file: Take --against from this earlier file, by id.
        max_size: No true cluster is larger. Pair recall needs it.
        no_label: Labels that count as empty, such as NA or -1.
        true_pairs: Labels as pairs of ids, in place of --pattern.
        config: A YAML file of these options. Keywords beat it.
    """

def audit_report(
    data: str | PathLike[str] | None = None,
    *,
    min_precision: float | None = None,
    min_recall: float | None = None,
    metric: Literal["bcubed", "pair"] = "bcubed",
    details: bool = False,
    delta: float = 0.05,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    html: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    limit: Literal["gaffke", "betting"] = "gaffke",
    as_drawn: bool = False,
    worksheet: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    later: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    predicted: str | Iterable[str] | None = None,
    config: str | PathLike[str] | None = None,
) -> AuditReport:
    """Precision and recall, with bounds, from the reviews.

    The keywords are the options of `pbound audit report`. Bad input raises InputError.

    Args:
        data: The folder that `audit_draw` wrote.
        min_precision: Choose the lowest threshold certified to reach this.
        min_recall: The chosen or only candidate must reach this recall.
        metric: Count by records (B-cubed) or by pairs. One of: bcubed, pair. Default: bcubed.
        details: Print the full tables.
        delta: The bound may fail with this probability. Default: 0.05.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        html: Also write the report as one web page. It quotes records only with --details.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        limit: The confidence limit. betting is wider, and its proof is textbook. One of: gaffke,
            betting. Default: gaffke.
        as_drawn: Go on though the data has changed since the draw.
        worksheet: Read this in place of the folder's worksheets.
        later: The same ids, clustered after the draw.
        predicted: The columns of clusters in --later.
        config: A YAML file of these options. Keywords beat it.
    """

def block(
    data: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    *,
    collection: str = "collection",
    pattern: str = "pattern",
    features: str | Iterable[str] | None = None,
    pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    predicted: str | Iterable[str] | None = None,
    loss: Literal["subset", "bcubed"] = "subset",
    delta: float = 0.05,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    limit: Literal["gaffke", "betting"] = "gaffke",
    fit_share: float = 0.3,
    max_risk: float | None = None,
    id: str | None = None,
    source: str | None = None,
    no_label: str | Iterable[str] | None = None,
    true_pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    score: str | None = None,
    thresholds: float | Iterable[float] | None = None,
    unlabelled: Literal["singleton", "drop"] | None = None,
    scorer: str | Callable[..., Any] | Mapping[str, Callable[..., Any]] | None = None,
    learner: Literal["plain", "thorough"] | None = None,
    save_model: str | PathLike[str] | None = None,
    exact: bool = False,
    samples: int | None = None,
    losses: bool = False,
    linkage: Literal["complete", "average", "single", "closure"] | None = None,
    selector: Literal["pairs", "greedy", "all"] = "pairs",
    config: str | PathLike[str] | None = None,
) -> Report:
    """Bound a model's loss, from many independent labelled collections.

    The keywords are the options of `pbound block`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array.
        collection: Column of collections. Default: collection.
        pattern: Column of pattern labels. Default: pattern.
        features: Columns to compare. By default, a score is learned from all.
        pairs: A matcher's scored pairs.
        predicted: Columns that each hold a partition.
        loss: The loss on one collection. One of: subset, bcubed. Default: subset.
        delta: The bound may fail with this probability. Default: 0.05.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        limit: The confidence limit. betting is wider, and its proof is textbook. One of: gaffke,
            betting. Default: gaffke.
        fit_share: Share of the data set aside when something is learned. Default: 0.3.
        max_risk: Exit 1 if the bound is above this or an assumption is contradicted.
        id: Column of ids; 'id' and 'unique_id' are found.
        source: Column of each record's table; 'source_dataset' is found.
        no_label: Labels that count as empty, such as NA or -1.
        true_pairs: Labels as pairs of ids, in place of --pattern.
        score: Score column of --pairs.
        thresholds: Largest distances, or lowest scores, that link.
        unlabelled: What an empty pattern label means. One of: singleton, drop.
        scorer: Your function over sets.
        learner: The learned score; plain by default, and thorough with --save-model. One of: plain,
            thorough.
        save_model: Save a model for 'pbound discover', which picks its own threshold. A score then
            learns from 70% of the labels, unless --fit-share is given.
        exact: Never sample; refuse if that cannot finish.
        samples: Draw this many sets from each unit that has more.
        losses: DATA holds one column of losses per candidate.
        linkage: How pair scores make a set's score; complete by default. One of: complete, average,
            single, closure.
        selector: Which sets are scored. One of: pairs, greedy, all. Default: pairs.
        config: A YAML file of these options. Keywords beat it.
    """

def compare(
    data: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    *,
    predictions: str | Iterable[str] | None = None,
    target: str | None = None,
    metric: Literal["mae", "rmse", "wape", "mape", "smape", "mase", "wis", "qlike"] | None = None,
    horizon: int | None = None,
    by: str | None = None,
    baseline: str | None = None,
    min_lead: float | str | None = None,
    delta: float = 0.05,
    details: bool = False,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    html: str | PathLike[str] | None = None,
    time: str | None = None,
    series: str | None = None,
    cutoff: str | None = None,
    duplicates: Literal["first", "last", "mean", "keep"] | None = None,
    model_column: str | None = None,
    value: str | None = None,
    actuals: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    only: str | Iterable[str] | None = None,
    losses: bool = False,
    max_loss: float | None = None,
    loss: Literal["absolute", "squared", "pinball", "interval", "brier", "log", "zero-one"]
    | None = None,
    quantile: float | None = None,
    level: float | None = None,
    streams: int | None = None,
    independent_series: bool = False,
    allow_skips: bool = False,
    weights: str | None = None,
    history: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    season: int | None = None,
    min_wins: float | None = None,
    watch: bool = False,
    config: str | PathLike[str] | None = None,
) -> Comparison:
    """Was one forecaster's lead over another more than luck?

    The keywords are the options of `pbound compare`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array.
        predictions: Columns of your models' predictions.
        target: Column of outcomes; y by default.
        metric: What ranks the models and wins an origin; the loss by default. One of: mae, rmse,
            wape, mape, smape, mase, wis, qlike.
        horizon: With no cutoff column: how many steps before its outcome each forecast was made; 1.
        by: Also compare within each horizon, series or column's value.
        baseline: Compare every model with this one only.
        min_lead: Exit 1 unless some model's lead over --baseline is proven above this, as 0.5 or
            5%.
        delta: The bound may fail with this probability. Default: 0.05.
        details: Print the full tables.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        html: Also write the report as one web page. It quotes records only with --details.
        time: Column of times, or several that make one, as in Date,Time.
        series: Column or columns that name a row's series; unique_id.
        cutoff: Column of when each forecast was made; cutoff by default.
        duplicates: What to do with repeated times; keep is for several events at one time. One of:
            first, last, mean, keep.
        model_column: In a long table, the column that names each row's model.
        value: In a long table, the column of forecasts.
        actuals: The outcomes, joined on the series and the time.
        only: Keep these rows only. Several conditions take commas.
        losses: DATA holds one column of losses per candidate.
        max_loss: Cap on the loss; with --losses, their range (default 1).
        loss: absolute for numbers, brier for probabilities, zero-one for labels by default. One of:
            absolute, squared, pinball, interval, brier, log, zero-one.
        quantile: The quantile that --loss pinball scores.
        level: Level of the prediction intervals, as 90 or 0.9.
        streams: Every origin's outcomes are known this many origins later; by default, the least.
        independent_series: The series are independent over the whole horizon, and none leads
            another.
        allow_skips: Let a model win on the rows that it forecast, though it skipped others.
        weights: Column of weights, known when each forecast was made.
        history: Earlier outcomes: scale each series by its naive error (MASE).
        season: The naive forecast's lag, in rows of --history; 1.
        min_wins: Exit 1 unless some model's win share over --baseline is proven above this.
        watch: A gate also fails if the model has lately been losing.
        config: A YAML file of these options. Keywords beat it.
    """

def discover(
    data: str
    | PathLike[str]
    | DataFrame
    | NDArray[Any]
    | Sequence[str | PathLike[str] | DataFrame | NDArray[Any]]
    | Mapping[str, str | PathLike[str] | DataFrame | NDArray[Any]]
    | None = None,
    *,
    into: str | PathLike[str] | None = None,
    links: Literal["all", "across", "one-to-one"] | None = None,
    questions_into: str | PathLike[str] | None = None,
    answers: str
    | PathLike[str]
    | DataFrame
    | NDArray[Any]
    | Iterable[str | PathLike[str] | DataFrame | NDArray[Any]]
    | None = None,
    train: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    previous: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    delta: float = 0.05,
    details: bool = False,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    html: str | PathLike[str] | None = None,
    id: str | None = None,
    source: str | None = None,
    pattern: str = "pattern",
    no_label: str | Iterable[str] | None = None,
    true_pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    names: str | Iterable[str] | None = None,
    align: str | Iterable[str] | None = None,
    collection: str | None = None,
    features: str | Iterable[str] | None = None,
    model: str | PathLike[str] | None = None,
    threshold: float | None = None,
    unlabelled: Literal["singleton", "drop"] | None = None,
    fit_share: float | None = None,
    max_size: int | None = None,
    ask: int | None = None,
    why: str | Iterable[str] | None = None,
    save_model: str | PathLike[str] | None = None,
    changes_into: str | PathLike[str] | None = None,
    overwrite: bool = False,
    scheduler: str | None = None,
    canonical_into: str | PathLike[str] | None = None,
    pairs_into: str | PathLike[str] | None = None,
    raw_cells: bool = False,
    config: str | PathLike[str] | None = None,
) -> Discovery:
    """Group the records of one table or several, with or without labels.

    The keywords are the options of `pbound discover`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array; or several in a list, or by name in a dict.
        into: The rows with their patterns: CSV, .parquet or .xlsx. Default: standard output.
        links: Which records may be linked; across for several files, and all for one. One of: all,
            across, one-to-one.
        questions_into: The pairs whose answers would help most.
        answers: Pairs judged the same or not, or audit folders.
        train: Labelled records to learn from.
        previous: An earlier output, whose patterns keep their numbers.
        delta: The bound may fail with this probability. Default: 0.05.
        details: Print the full tables.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        html: Also write the report as one web page. It quotes records only with --details.
        id: Column of ids; 'id' and 'unique_id' are found.
        source: Column of each record's table; 'source_dataset' is found.
        pattern: Column of pattern labels. Default: pattern.
        no_label: Labels that count as empty, such as NA or -1.
        true_pairs: Labels as pairs of ids, in place of --pattern.
        names: The tables' names. Default: the files'.
        align: Pair columns by hand, as in 'First=given,name=first+last'.
        collection: Never link across its values; 'collection' is found.
        features: Columns to compare.
        model: A model from --save-model.
        threshold: Lowest score, or largest distance, that links. Default: chosen for the data.
        unlabelled: What an empty pattern label means. One of: singleton, drop.
        fit_share: Share of the labels that the score learns from.
        max_size: For the bound: no pattern is larger.
        ask: How many questions to write; 50.
        why: Explain a link or its absence: 4,17 or a:4,b:17.
        save_model: Also save the model.
        changes_into: What became of each pattern since --previous.
        overwrite: Replace the files that are written.
        scheduler: Search and score on this Dask cluster; 'local' starts one.
        canonical_into: One row for each pattern.
        pairs_into: The scored pairs.
        raw_cells: Put no apostrophe before cells that look like formulas.
        config: A YAML file of these options. Keywords beat it.
    """

def individual(
    data: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    *,
    pattern: str = "pattern",
    features: str | Iterable[str] | None = None,
    pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    thresholds: float | Iterable[float] | Literal["all"] | None = None,
    max_size: int | None = None,
    alpha: float = 0.5,
    delta: float = 0.05,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    limit: Literal["gaffke", "betting"] = "gaffke",
    fit_share: float = 0.3,
    max_risk: float | None = None,
    id: str | None = None,
    source: str | None = None,
    no_label: str | Iterable[str] | None = None,
    true_pairs: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    predicted: str | Iterable[str] | None = None,
    score: str | None = None,
    unlabelled: Literal["singleton", "drop"] | None = None,
    scorer: str | Callable[..., Any] | Mapping[str, Callable[..., Any]] | None = None,
    learner: Literal["plain", "thorough"] | None = None,
    save_model: str | PathLike[str] | None = None,
    exact: bool = False,
    samples: int | None = None,
    tail_c: float | None = None,
    tail_rate: float | None = None,
    tail_from: int | None = None,
    per_record: bool = False,
    linkage: Literal["complete", "average", "single"] | None = None,
    selector: Literal["greedy", "pairs"] = "greedy",
    config: str | PathLike[str] | None = None,
) -> Report:
    """Bound a model's misses and false links, from one collection of patterns.

    The keywords are the options of `pbound individual`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array.
        pattern: Column of pattern labels. Default: pattern.
        features: Columns to compare. By default, a score is learned from all.
        pairs: A matcher's scored pairs.
        thresholds: Largest distances, or lowest scores, that link; 'all' finds and certifies the
            best.
        max_size: No pattern has more members.
        alpha: Weight of misses; false links get the rest. Default: 0.5.
        delta: The bound may fail with this probability. Default: 0.05.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        limit: The confidence limit. betting is wider, and its proof is textbook. One of: gaffke,
            betting. Default: gaffke.
        fit_share: Share of the data set aside when something is learned. Default: 0.3.
        max_risk: Exit 1 if the bound is above this or an assumption is contradicted.
        id: Column of ids; 'id' and 'unique_id' are found.
        source: Column of each record's table; 'source_dataset' is found.
        no_label: Labels that count as empty, such as NA or -1.
        true_pairs: Labels as pairs of ids, in place of --pattern.
        predicted: Columns that each hold a partition.
        score: Score column of --pairs.
        unlabelled: What an empty pattern label means. One of: singleton, drop.
        scorer: Your function over sets.
        learner: The learned score; plain by default, and thorough with --save-model. One of: plain,
            thorough.
        save_model: Save a model for 'pbound discover', which picks its own threshold. A score then
            learns from 70% of the labels, unless --fit-share is given.
        exact: Never sample; refuse if that cannot finish.
        samples: Draw this many sets from each unit that has more.
        tail_c: C in Pr(size > b) ≤ C·λ^b.
        tail_rate: λ of that tail.
        tail_from: Size from which the tail holds; 1 by default.
        per_record: Each --predicted value comes from its own record alone.
        linkage: How pair scores make a set's score; complete by default. One of: complete, average,
            single.
        selector: Which sets are scored. One of: greedy, pairs. Default: greedy.
        config: A YAML file of these options. Keywords beat it.
    """

def mixing(
    data: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    *,
    predictions: str | Iterable[str] | None = None,
    target: str | None = None,
    max_loss: float | None = None,
    beta0: float | None = None,
    r: float | None = None,
    max_risk: float | None = None,
    delta: float = 0.05,
    output: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    seed: int = 0,
    format: Literal["csv", "jsonl", "json", "parquet"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: Literal["enclose", "text"] | None = None,
    header_line: int | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    timezone: str | None = None,
    extra_rows: Literal["skip", "keep"] | None = None,
    short_rows: Literal["pad"] | None = None,
    index_column: Literal["keep"] | None = None,
    spaces: Literal["keep"] | None = None,
    side_reading: str | None = None,
    limit: Literal["gaffke", "betting"] = "gaffke",
    fit_share: float = 0.3,
    time: str | None = None,
    series: str | None = None,
    cutoff: str | None = None,
    duplicates: Literal["first", "last", "mean", "keep"] | None = None,
    model_column: str | None = None,
    value: str | None = None,
    actuals: str | PathLike[str] | DataFrame | NDArray[Any] | None = None,
    only: str | Iterable[str] | None = None,
    losses: bool = False,
    loss: Literal["absolute", "squared", "pinball", "interval", "brier", "log", "zero-one"]
    | None = None,
    quantile: float | None = None,
    level: float | None = None,
    beta1: float | None = None,
    independent: bool = False,
    markov: str | PathLike[str] | None = None,
    ar1: float | None = None,
    lags: int | None = None,
    baseline: str | None = None,
    features: str | Iterable[str] | None = None,
    kernel: Literal["rbf", "linear", "poly"] | None = None,
    gamma: float | None = None,
    degree: int | None = None,
    margin: float | None = None,
    norm: float | None = None,
    config: str | PathLike[str] | None = None,
) -> Report:
    """Bound the long-run mean loss, from a stationary series.

    The keywords are the options of `pbound mixing`. Bad input raises InputError.

    Args:
        data: A path, a DataFrame or a NumPy array.
        predictions: Columns of your models' predictions.
        target: Column of outcomes (y); alone, it trains a model.
        max_loss: Cap on the loss; with --losses, their range (default 1).
        beta0: β(k) ≤ β₀/k^r, or β₀·exp(−β₁·k^r) with --beta1.
        r: The power r; 1 with --beta1.
        max_risk: Exit 1 if the bound is above this or an assumption is contradicted.
        delta: The bound may fail with this probability. Default: 0.05.
        output: Also write the JSON report here.
        plot: Draw the result as PNG, SVG or PDF.
        seed: Seed of every random choice. Default: 0.
        format: File format; csv covers every delimiter. One of: csv, jsonl, json, parquet.
        sheet: The sheet of a workbook, if several hold a table.
        encoding: Text encoding, such as cp1252.
        delimiter: Cell separator, 'tab' or 'space'.
        quotes: Whether double quotes enclose cells or are part of their text. One of: enclose,
            text.
        header_line: Line of the column names; 0 if there are none.
        decimal: Decimal mark; the other one then groups thousands.
        date_order: How to read 01/02/03. One of: dmy, mdy, ymd.
        timezone: Zone of times without an offset, such as Europe/Paris.
        extra_rows: Empty rows, repeated headers, totals and footnotes. One of: skip, keep.
        short_rows: Fill short rows with empty cells. One of: pad.
        index_column: Keep an unnamed first column. One of: keep.
        spaces: Keep the spaces around labels. One of: keep.
        side_reading: These options for a second file such as --pairs, as in 'delimiter=tab
            decimal=,'.
        limit: The confidence limit. betting is wider, and its proof is textbook. One of: gaffke,
            betting. Default: gaffke.
        fit_share: Share of the data set aside when something is learned. Default: 0.3.
        time: Column of times, or several that make one, as in Date,Time.
        series: Column or columns that name a row's series; unique_id.
        cutoff: Column of when each forecast was made; cutoff by default.
        duplicates: What to do with repeated times; keep is for several events at one time. One of:
            first, last, mean, keep.
        model_column: In a long table, the column that names each row's model.
        value: In a long table, the column of forecasts.
        actuals: The outcomes, joined on the series and the time.
        only: Keep these rows only. Several conditions take commas.
        losses: DATA holds one column of losses per candidate.
        loss: zero-one for labels and absolute for numbers by default. One of: absolute, squared,
            pinball, interval, brier, log, zero-one.
        quantile: The quantile that --loss pinball scores.
        level: Level of the prediction intervals, as 90 or 0.9.
        beta1: Rate of exponential mixing.
        independent: The rows are independent.
        markov: Square CSV of a Markov chain's transition probabilities.
        ar1: Coefficient of a Gaussian AR(1).
        lags: How many steps back the candidates look.
        baseline: Also bound the ten best's long-run leads over this one.
        features: Inputs of kernel models.
        kernel: rbf by default. One of: rbf, linear, poly.
        gamma: The kernel's γ.
        degree: Degree of poly; 3 by default.
        margin: A classifier's margin ρ.
        norm: A regression's norm limit Λ.
        config: A YAML file of these options. Keywords beat it.
    """
