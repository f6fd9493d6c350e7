"""The callers' tables and columns, into Arrow and back.

pandas, GeoPandas and Polars are optional, so none is imported unless the caller has done so.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.json

from . import _cells, _geometry
from ._errors import InputError
from ._text import is_missing

Loader = Callable[[], pa.ChunkedArray]

# A row must fit in a block, and may have a name of a megabyte several times over.
JSON_BLOCK_BYTES = 64 << 20
# How many objects deep a column may lie. The library itself looks three deep.
MAX_DEPTH = 8
# In the names of the types whose cells may be dicts, shapes or bytes.
OBJECT_KINDS = ("object", "binary", "struct")


def is_a(data: object, module: str, *classes: str) -> bool:
    """As ``isinstance``, for classes of a module that need not be installed."""
    library = sys.modules.get(module)
    return library is not None and isinstance(data, tuple(getattr(library, it) for it in classes))


def is_table(data: object) -> bool:
    """Whether it has named columns, and is not itself a column."""
    if isinstance(data, list | tuple):
        return bool(data) and isinstance(data[0], Mapping)
    is_column = (
        isinstance(data, pa.ChunkedArray)
        or is_a(data, "pandas", "Series", "Index")
        or is_a(data, "polars", "Series")
    )
    return not is_column and (
        isinstance(data, Mapping)
        or hasattr(data, "__arrow_c_stream__")
        or is_a(data, "pandas", "DataFrame")
        or is_a(data, "polars", "LazyFrame")
    )


def has_headings(data: object) -> bool:
    """Whether it is a table or a file, and so neither a text nor a column of them."""
    return isinstance(data, os.PathLike) or is_table(data)


class Table:
    """A table whose columns are converted one by one, when the library asks for them."""

    def __init__(self, name: str, data: Any) -> None:
        self._name = name
        self._shapes: list[Loader] = []
        self.geometry = str(data.geometry.name) if has_geometry(data) else None
        if is_a(data, "polars", "LazyFrame"):
            data = data.collect()
        if not is_table(data):
            raise TypeError(f"{name} must be a table or a path, not {type(data).__name__}")
        if isinstance(data, list | tuple):
            keys = dict.fromkeys(key for record in data for key in record)
            data = {key: [record.get(key) for record in data] for key in keys}
        if isinstance(data, Mapping):
            lengths = {self._length(key, column) for key, column in data.items()}
            if len(lengths) > 1:
                raise InputError(f"{name}: its columns differ in length: {sorted(lengths)}")
            self.rows, columns = max(lengths, default=0), self._of_objects(data.items())
        elif is_a(data, "pandas", "DataFrame"):
            named = [it for it in data.index.names if it is not None and it not in data.columns]
            levels = [(level, data.index.get_level_values(level)) for level in named]
            self.rows, columns = len(data), self._of_objects([*data.items(), *levels])
        elif is_a(data, "polars", "DataFrame"):
            self.rows, columns = len(data), self._of_objects(data.to_dict().items())
        else:
            table = pa.table(data)
            self.rows, columns = table.num_rows, self._of_arrow(table)
        loaders = list(columns)
        self.headings = [heading for heading, _ in loaders]
        self._loaders = [load for _, load in loaders]
        # Shapes under any other heading are still found, where nothing else gives the position.
        if self._shapes:
            self.headings.append("other geometry")
            self._loaders.append(self._shapes[0])

    def cells(self, number: int) -> pa.Array:
        """A column as the bytes of the text that a CSV file would have."""
        return _cells.as_bytes(_cells.as_text(self._loaders[number]())).combine_chunks()

    def _length(self, key: object, column: object) -> int:
        if isinstance(column, str | bytes) or not isinstance(column, Sized):
            kind = type(column).__name__
            raise TypeError(f"{self._name}, column {key!r} must be a column, not {kind}")
        return len(column)

    def _of_objects(self, columns: Any) -> Iterator[tuple[str, Loader]]:
        for key, column in columns:
            heading = str(key)
            name = f"{self._name}, column {heading!r}"
            if is_a(column, "geopandas", "GeoSeries"):
                yield heading, partial(_geometry.as_text, column)
                continue
            if isinstance(column, pa.Array | pa.ChunkedArray):
                yield from self._of_arrow(pa.table({heading: column}))
                continue
            if is_a(column, "polars", "Series") and hasattr(column.dtype, "fields"):
                members = column.struct.unnest().to_dict().items()
                yield from self._of_objects((f"{heading}.{key}", it) for key, it in members)
                continue
            first = _first_object(column)
            if _geometry.is_shape(first):
                self._shapes.append(partial(_geometry.of_objects, name, column, None))
                yield heading, self._shapes[-1]
            elif not isinstance(first, Mapping):
                yield heading, partial(_cells.of_any, name, column)
            if isinstance(first, Mapping):
                # As in JSON, dots lead into nested objects.
                for path in dict.fromkeys(path for cell in column for path in _paths(cell)):
                    load = partial(_of_members, name, column, path)
                    yield ".".join(map(str, (heading, *path))), load

    def _of_arrow(self, table: pa.Table) -> Iterator[tuple[str, Loader]]:
        while any(pa.types.is_struct(field.type) for field in table.schema):
            table = table.flatten()
        parquet = json.loads((table.schema.metadata or {}).get(b"geo", b"{}"))
        if parquet.get("primary_column") in table.column_names:
            self.geometry = parquet["primary_column"]
        for field, column in zip(table.schema, table.columns, strict=True):
            name = f"{self._name}, column {field.name!r}"
            about = _geometry.metadata(field, parquet)
            if about is not None or _geometry.is_shape(_first_bytes(column)):
                load = partial(_geometry.of_objects, name, column, (about or {}).get("crs"))
                self._shapes.append(load)
                yield field.name, load
            else:
                yield field.name, partial(_cells.of_any, name, column)


def _first_object(column: Any) -> Any:
    """The first value of a column that may hold any of Python's objects, or bytes."""
    kind = str(getattr(column, "dtype", "object")).lower()
    if not isinstance(column, Iterable) or not any(it in kind for it in OBJECT_KINDS):
        return None
    return next((cell for cell in column if not is_missing(cell)), None)


def _first_bytes(column: pa.ChunkedArray) -> bytes | None:
    if column.type not in (pa.binary(), pa.large_binary(), pa.binary_view()):
        return None
    return next((cell.as_py() for cell in column if cell.is_valid), None)


def _paths(cell: Any, above: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """The keys that lead to each value inside a dict."""
    if isinstance(cell, Mapping) and len(above) < MAX_DEPTH:
        for key, value in cell.items():
            yield from _paths(value, (*above, key))
    elif above and not is_missing(cell):
        yield above


def _of_members(name: str, column: Any, path: tuple[Any, ...]) -> pa.ChunkedArray:
    for key in path:
        column = [cell.get(key) if isinstance(cell, Mapping) else None for cell in column]
    return _cells.of_any(name, column)


def has_geometry(data: Any) -> bool:
    """Whether it is a GeoDataFrame with an active geometry."""
    return is_a(data, "geopandas", "GeoDataFrame") and hasattr(data, "crs")


def of_json_lines(rows: bytes, types: Mapping[str, str]) -> pa.Table:
    """The library's rows, given the Arrow type of each column."""
    schema = pa.schema(types.items())
    if not rows:
        return schema.empty_table()
    blocks = pyarrow.json.ReadOptions(block_size=JSON_BLOCK_BYTES)
    columns = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore")
    return pyarrow.json.read_json(pa.BufferReader(rows), blocks, columns)


def rows_of(table: Any, numbers: list[int]) -> Any:
    """A stand-in for ``like`` whose answers are for some of its rows. Only pandas has an index."""
    return table.iloc[numbers] if is_a(table, "pandas", "DataFrame") else table


def like(
    given: Any,
    answers: pa.Table,
    record: Any,
    shapes: Callable[[Any], Any],
    rows: pa.Array | None = None,
) -> Any:
    """``of_kind``, but it keeps the index, and a layer gets ``shapes``.

    ``rows`` has the number of the row that each answer is for, unless there is one for each.
    """
    table = of_kind(given, answers, record)
    if is_a(table, "pandas", "DataFrame"):
        index = getattr(given, "index", given)
        table.index = index.copy() if rows is None else index.take(rows.to_numpy())
    return shapes(table) if has_geometry(given) else table


def of_kind(given: Any, answers: pa.Table, record: Any) -> Any:
    """The answers as the kind of table that was ``given``, or else as a list of ``record``.

    Without a ``record``, they stay in Arrow.
    """
    if is_a(given, "pandas", "DataFrame", "Series", "Index"):
        # GeoNames ids would become floats wherever one is missing.
        types = {pa.uint32(): sys.modules["pandas"].UInt32Dtype()}
        # Without `split_blocks`, which would lend pandas Arrow's memory to read and not to write.
        return answers.to_pandas(types_mapper=types.get)
    if is_a(given, "polars", "DataFrame", "LazyFrame", "Series"):
        frame = sys.modules["polars"].from_arrow(answers)
        return frame.lazy() if is_a(given, "polars", "LazyFrame") else frame
    if isinstance(given, Mapping):
        return {name: _cells.as_list(answers[name]) for name in answers.column_names}
    if isinstance(given, list | tuple) and is_table(given):
        return [
            row for part in answers.to_batches(_cells.ROWS_PER_STEP) for row in part.to_pylist()
        ]
    if record is None or _cells.is_arrow(given) or hasattr(given, "__fspath__"):
        return answers
    return list(map(record, *(_cells.as_list(answers[name]) for name in record._fields)))
