"""Turn a DataFrame, a NumPy array or a Parquet file into a grid of cells."""

import hashlib
import io
import json

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.reading import limits
from pattern_bounds.reading.column_names import default_name
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.grid import Grid


class FrameCells(Grid):
    def __init__(self, frame: pd.DataFrame, context: Context) -> None:
        context.check_shape(*frame.shape)
        columns = [(_name(name), column) for name, column in frame.items()]
        columns = _index_columns(frame.index, {name for name, _ in columns}) + columns
        self.names = [name for name, _ in columns]
        self._first, self.rows = 0, len(frame)
        self._columns = [_simplified(column) for _, column in columns]
        self._texts: dict[int, Texts] = {}

    def text(self, index: int, rows: Ints | None = None) -> Texts:
        if rows is not None and self._columns[index].dtype.kind in "iuf":
            return _as_text(self._columns[index].iloc[rows])
        if index not in self._texts:
            self._texts[index] = _as_text(self._columns[index])
        return self._texts[index] if rows is None else self._texts[index][rows]

    def typed(self, index: int) -> tuple[Floats, None] | None:
        column = self._columns[index]
        if column.dtype.kind not in "iuf":
            return None
        values = column.to_numpy(dtype=float, na_value=np.nan)
        return None if np.isinf(values).any() else (values, None)

    def original(self, index: int) -> pd.Series:
        return self._columns[index].reset_index(drop=True)

    def where(self, row: int) -> str:
        return f"row {self._first + row} (counting from 0)"

    def keep(self, rows: slice) -> None:
        self._columns, self._texts = [column.iloc[rows] for column in self._columns], {}
        self._first, self.rows = rows.start or 0, len(self._columns[0])

    def content_hash(self) -> str:
        """SHA-256 of the names and values, whichever dtypes and version of pandas hold them."""
        digest = hashlib.sha256(json.dumps([self.rows, self.names]).encode())
        for index in range(len(self.names)):
            typed = self.typed(index)
            if typed is None or (np.abs(typed[0]) >= 2**53).any():
                digest.update(b"text" + json.dumps(self.text(index).tolist()).encode())
            else:
                values = np.where(np.isnan(typed[0]), np.inf, typed[0] + 0.0)  # NaNs differ in bits
                digest.update(b"numbers" + values.astype("<f8").tobytes())
        return digest.hexdigest()


def as_frame(source: pd.DataFrame | pd.Series | np.ndarray, context: Context) -> pd.DataFrame:
    """Columns without names are called as those of a file without a header."""
    if isinstance(source, pd.DataFrame):
        return source
    if isinstance(source, pd.Series):
        return source.to_frame(default_name(0) if source.name is None else source.name)
    try:
        frame = pd.DataFrame(source.astype(source.dtype.newbyteorder("="), copy=False), copy=False)
    except (ValueError, TypeError):
        raise context.error(
            f"its shape, {source.shape}, and its type do not make rows and columns. Pass one or "
            "two dimensions, or one dimension with named fields."
        ) from None
    context.check_shape(*frame.shape)
    return frame if source.dtype.names else frame.rename(columns=default_name)


def read_parquet(data: bytes, context: Context) -> pd.DataFrame:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise context.error(
            "reading Parquet needs pyarrow. Install pattern-bounds with its extra `parquet`: "
            "in a clone, pip install '.[parquet]'."
        ) from None
    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        about = file.metadata
        context.check_shape(about.num_rows, about.num_columns)
        size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        context.check_size(size, limits.MAX_FILE_BYTES, "decompressed, it")
        # As floats, long ids in a column with gaps would merge.
        return file.read(use_threads=False).to_pandas(integer_object_nulls=True)
    except (pyarrow.ArrowException, OSError, UnicodeError, KeyError, json.JSONDecodeError):
        raise context.error("this is not a whole Parquet file. Write or copy it again.") from None


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return ".".join(str(part) for part in parts if str(part))


def _index_columns(index: pd.Index, taken: set[str]) -> list[tuple[str, pd.Series]]:
    """The levels of the index that are data: those with a name, and times."""
    columns = []
    for level, name in enumerate(index.names):
        values = index.get_level_values(level)
        is_time = isinstance(values, pd.DatetimeIndex | pd.PeriodIndex)
        if (name is None and is_time) or (name is not None and _name(name) not in taken):
            columns.append(("" if name is None else _name(name), pd.Series(values)))
    return columns


def _simplified(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype | pd.SparseDtype):
        plain = column.astype(object)
        return plain if plain.isna().any() else plain.infer_objects()
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    return column.dt.total_seconds() if column.dtype.kind == "m" else column


def _as_text(column: pd.Series) -> Texts:
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        texts = _iso_times(column.dt.tz_convert(None).to_numpy()) + "Z"
    elif isinstance(column.dtype, np.dtype) and column.dtype.kind == "M":
        texts = _iso_times(column.to_numpy())
    else:
        values = column.astype(object).tolist()
        texts = np.array([v if type(v) is str else _label(v) for v in values], dtype=object)
    texts[column.isna().to_numpy(dtype=bool)] = ""
    return texts


def _iso_times(times: np.ndarray) -> Texts:
    seconds = times.astype("datetime64[s]")
    is_whole = ((seconds == times) | np.isnat(times)).all()
    return np.datetime_as_string(seconds if is_whole else times).astype(object)


def _label(value: object) -> str:
    # One missing value turns a column of whole labels into floats; 7.0 is still the label 7.
    if isinstance(value, float | np.floating) and abs(number := float(value)) < 1e16:
        return str(int(number)) if number.is_integer() else str(value)
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)
