"""Files or a table, described for the library's reader."""

from __future__ import annotations

import logging
import os
import warnings
from collections.abc import Mapping
from inspect import currentframe
from traceback import walk_stack
from typing import Any, Literal, TypedDict

from ._errors import UnusedRowsWarning
from ._text import is_text

FilePath = str | os.PathLike[str]
# West, south, east and north in degrees: four numbers, such as GeoPandas's ``total_bounds``.
Bounds = Any


class ReadOptions(TypedDict, total=False):
    """Keyword arguments that say what geolect cannot find out about a table.

    Each is the command's option of the same name. The last five are only for files.
    """

    text_column: str
    tags_column: str
    tag_separator: str
    name_column: str
    lat_column: str
    lon_column: str
    point_column: str
    point_order: Literal["lat,lon", "lon,lat"]
    author_column: str
    id_column: str
    no_header: bool
    delimiter: str
    quote: Literal["double", "backslash", "none"]
    encoding: str
    layout: Literal["yfcc100m"]


def shared_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that also hold for a second input, which has its own layout and columns."""
    return {name: options.get(name) for name in ("encoding", "point_order")}


def options_for_places(options: Mapping[str, Any]) -> dict[str, Any]:
    """The shared options, and ``name_column``: posts have no names, so it is for the places."""
    return shared_options(options) | {"name_column": options.get("name_column")}


def is_path(value: object) -> bool:
    """Whether it names a file, where a string cannot be a text."""
    return isinstance(value, str | os.PathLike)


def each_table(given: Any) -> list[Any]:
    """The tables of an argument that takes none, one, or a list of them."""
    if not isinstance(given, list | tuple):
        return [] if given is None else [given]
    first = next(iter(given), None)
    is_rows = isinstance(first, Mapping) and any(isinstance(it, str) for it in first.values())
    return [given] if is_rows else list(given)


class Input:
    """What ``_native`` reads: ``paths``, or else a table by its ``headings`` and ``column``."""

    def __init__(self, name: str, data: Any, options: Mapping[str, Any]) -> None:
        self.name = name
        self.options = dict(options)
        self.paths: list[FilePath] = []
        self.headings: list[str] = []
        self.rows = 0
        if is_path(data):
            self.paths = [data]
        elif isinstance(data, list | tuple) and data and all(map(is_path, data)):
            self.paths = list(data)
        else:
            # pyarrow takes longer to import than a file takes to read.
            from ._tables import Table

            self._table = Table(name, data)
            self.headings, self.rows = self._table.headings, self._table.rows
            if not any(map(options.get, ("lat_column", "lon_column", "point_column"))):
                self.options["point_column"] = self._table.geometry

    @classmethod
    def of_texts(cls, name: str, heading: str, data: Any, options: Mapping[str, Any]) -> Input:
        """For a table, or for texts that stand for its column ``heading``. A string is a text."""
        from . import _cells, _tables

        if not _tables.has_headings(data):
            data = {heading: _cells.of_texts(name, [data] if is_text(data) else data)}
        return cls(name, data, options)

    def column(self, number: int) -> Any:
        """The cells of one of the table's columns, as text."""
        return self._table.cells(number)

    def log_account(self, account: str, skipped: int) -> None:
        """Takes the account of the rows, once they are read."""
        logging.getLogger("geolect").info("%s", account)
        if skipped:
            # The warning belongs to the first caller outside this package.
            frames = (frame.f_globals.get("__package__") for frame, _ in walk_stack(currentframe()))
            level = next((n for n, package in enumerate(frames, 1) if package != __package__), 1)
            warnings.warn(account, UnusedRowsWarning, stacklevel=level)
