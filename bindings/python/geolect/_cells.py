"""A column of any type as Arrow's text."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ._text import check_text, is_missing

TEXT = pa.large_string()
# pyarrow hears no Ctrl-C while it converts Python's objects, so it gets a part at a time.
ROWS_PER_STEP = 1 << 16


def is_arrow(data: object) -> bool:
    """Whether it hands itself over through Arrow's C interface."""
    return hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__")


def of_texts(name: str, column: Any) -> pa.ChunkedArray:
    """A column that must hold strings, in Arrow. One that is there already is not copied."""
    if isinstance(column, bytes | bytearray) or not (
        isinstance(column, Iterable) or is_arrow(column)
    ):
        raise TypeError(
            f"{name} must be a string, a column or a table, not {type(column).__name__}"
        )
    if not hasattr(column, "__len__") and not is_arrow(column):
        column = list(column)
    try:
        texts = _decoded(_converted_in_steps(column))
    except (pa.ArrowException, TypeError, ValueError, OverflowError):
        texts = None
    if texts is None or texts.type not in (pa.string(), TEXT, pa.string_view()):
        cells = texts.to_pylist() if texts is not None and is_arrow(column) else column
        checked = [check_text(f"{name}, row {row}", cell) for row, cell in enumerate(cells, 1)]
        texts = pa.chunked_array([checked], TEXT)
    return texts


def as_bytes(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Arrow's strings in one of the two forms that ``_native`` borrows."""
    if not pa.types.is_string_view(texts.type):
        return texts.cast(pa.large_binary())
    return pa.chunked_array([it.view(pa.binary_view()) for it in texts.chunks], pa.binary_view())


def of_any(name: str, column: Any) -> pa.ChunkedArray:
    """Any column in Arrow. One of mixed types becomes text, as it would in a file."""
    try:
        return _converted(column)
    except (pa.ArrowException, TypeError, ValueError, OverflowError):
        return printed(name, column)


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The cells as a CSV file would have them. Numbers keep all their digits."""
    column = _decoded(column)
    try:
        if pa.types.is_floating(column.type):
            return _floats_as_text(column)
        if isinstance(column.type, pa.ListType | pa.LargeListType | pa.FixedSizeListType):
            return pa.chunked_array(map(_list_as_json, column.chunks), TEXT)
        return column.cast(TEXT)
    except pa.ArrowException:
        return printed("a column", column.to_pylist())


def joined(*parts: Any) -> Any:
    """Strings and columns of text, run together in each row."""
    texts = [pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, "")]
    return pc.binary_join_element_wise(*texts)


def as_list(column: pa.ChunkedArray) -> list[Any]:
    """The cells as Python's objects."""
    cells = []
    for start in range(0, len(column), ROWS_PER_STEP):
        cells += column.slice(start, ROWS_PER_STEP).to_pylist()
    return cells


def _floats_as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    column = pc.if_else(pc.is_nan(column), None, column)
    try:
        # pandas makes floats of ids when one is missing, and Arrow would print 1.2e+11.
        return column.cast(pa.int64()).cast(TEXT)
    except pa.ArrowInvalid:
        return column.cast(TEXT)


def _converted(column: Any) -> pa.ChunkedArray:
    # Only ``pa.array`` takes pandas's NaN for a missing string.
    if hasattr(column, "__arrow_c_stream__") and not hasattr(column, "iloc"):
        return pa.chunked_array(column)
    array = pa.array(column, from_pandas=True)
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _converted_in_steps(column: Any) -> pa.ChunkedArray:
    """For a column of strings. It fails if the parts come out as different types."""
    holds_objects = (
        isinstance(column, list | tuple) or str(getattr(column, "dtype", "")) == "object"
    )
    if not holds_objects or len(column) <= ROWS_PER_STEP:
        return _converted(column)
    rows = getattr(column, "iloc", column)
    starts = range(0, len(column), ROWS_PER_STEP)
    parts = (_converted(rows[start : start + ROWS_PER_STEP]) for start in starts)
    chunks = (chunk for part in parts for chunk in part.chunks)
    return pa.chunked_array([it.cast(pa.string()) if it.type == pa.null() else it for it in chunks])


def _decoded(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pa.types.is_dictionary(column.type):
        return column
    # Arrow cannot take rows from views, which Polars has for its categories.
    kind = TEXT if pa.types.is_string_view(column.type.value_type) else column.type.value_type
    return pa.chunked_array(
        [it.dictionary.cast(kind).take(it.indices) for it in column.chunks], kind
    )


def _list_as_json(lists: pa.Array) -> pa.Array:
    lists = lists.cast(pa.large_list(TEXT))
    items = pc.replace_substring_regex(lists.values.fill_null(""), r'["\\]', r"\\\0")
    items = pc.replace_substring_regex(items, r"[\x00-\x1f]", " ")
    inside = pc.binary_join(
        pa.LargeListArray.from_arrays(lists.offsets, items), pa.scalar('","', TEXT)
    )
    return pc.if_else(pc.greater(lists.value_lengths(), 0), joined('["', inside, '"]'), None)


def printed(name: str, cells: Iterable[Any]) -> pa.ChunkedArray:
    """Python's objects as text, with lists and dicts as JSON."""

    def text(row: int, cell: Any) -> str:
        if isinstance(cell, list | tuple | Mapping):
            cell = json.dumps(cell, ensure_ascii=False, skipkeys=True, default=_plain)
        return check_text(f"{name}, row {row}", cell if is_missing(cell) else str(cell))

    return pa.chunked_array([[text(row, cell) for row, cell in enumerate(cells, 1)]], TEXT)


def _plain(value: Any) -> Any:
    # NumPy's arrays and numbers.
    return value.tolist() if hasattr(value, "tolist") else str(value)
