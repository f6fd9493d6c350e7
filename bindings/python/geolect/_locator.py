"""Locating posts."""

from __future__ import annotations

import os
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from . import _native
from ._errors import ArgumentError
from ._input import Bounds, Input, ReadOptions
from ._progress import Progress, reporting
from ._surface import Surface
from ._text import check_text, is_missing
from ._value import Model

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Answer(NamedTuple):
    """Where a post is probably from.

    Attributes:
        lat: In degrees of WGS 84, if the status is ``ok``.
        lon: The same.
        expected_error_km: The mean error that the model expects of such a post's best guess.
        radius_km: The true position is this near nine times in ten, for posts like those that the
            model was trained on.
        status: ``ok``, or why there is no position.
        place: The named place that the answer rests on, or that lies elsewhere.
    """

    lat: float | None
    lon: float | None
    expected_error_km: float | None
    radius_km: float | None
    status: Literal["ok", "too_uncertain", "no_evidence", "elsewhere"]
    place: str | None


class GridModel(Model[_native.Locator]):
    """Locates posts from their text. It is immutable, and any number of threads may use it.

    Get one from ``geolect.train``, ``GridModel.load`` or ``GridModel.world``. The last finds the
    place that a text is about, which is often not where it was written.
    """

    _kind = _native.Locator

    @cached_property
    def default_max_error_km(self) -> float:
        """Nine tenths of the error expected of a constant guess, where that is largest."""
        return self._native.default_max_error_km()

    @overload
    def locate(self, texts: str | None, *, max_error_km: float | None = None) -> Answer: ...

    @overload
    def locate(
        self,
        texts: Any,
        *,
        max_error_km: float | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> Any: ...

    def locate(
        self,
        texts: Any,
        *,
        max_error_km: float | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Any,
    ) -> Any:
        """Locates one text, or many. None, NaN and an empty string have ``no_evidence``.

        Args:
            texts: A string, a column of strings, or a table with a text column. A file is given
                as a ``pathlib.Path``.
            max_error_km: Place only posts with an expected error up to this. ``math.inf`` places
                all that have a known term.
            threads: 0 is one for each core.
            progress: See the package's documentation.
            **options: See ``ReadOptions``.

        Returns:
            For a string an ``Answer``, and for a list a list of them. Otherwise a table of the
            same kind and index, or for a file an Arrow table, with ``id`` (the table's own, or the
            row's number from 1) and an ``Answer``'s fields. A GeoDataFrame's also has the points,
            in its coordinate system.
        """
        if max_error_km is None:
            max_error_km = self.default_max_error_km
        elif not max_error_km >= 0:
            raise ArgumentError(f"invalid max_error_km: {max_error_km} is not a distance")
        if isinstance(texts, str) or is_missing(texts):
            return Answer._make(self._native.locate(check_text("text", texts), max_error_km))

        import pyarrow as pa

        from . import _cells, _geometry, _tables

        with reporting(progress) as report:
            if isinstance(texts, os.PathLike) or _tables.is_table(texts):
                posts = Input("texts", texts, options)
                columns = self._native.locate_input(posts, max_error_km, threads, report)
            elif options:
                raise TypeError(f"{', '.join(options)} cannot be given for a column of texts")
            else:
                chunks = _cells.of_texts("texts", texts).chunks
                columns = self._native.locate_column(chunks, max_error_km, threads, report)
        answers = pa.table(columns, names=["id", *Answer._fields])
        return _tables.like(texts, answers, Answer, partial(_geometry.with_points, texts))

    def within(self, bounds: Bounds) -> GridModel:
        """The model for posts that are known to be from west, south, east, north.

        It shares this model's file, which is what it saves.
        """
        bounds = tuple(bounds)
        return self._of(self._native.within(bounds), GridModel.within, self, bounds)

    def posterior(self, text: str) -> Surface:
        """The probability that a post is from each cell. With no known term, it is the prior."""
        native = self._native.posterior(check_text("text", text))
        return Surface._of(native, GridModel.posterior, self, text)

    def prior(self) -> Surface:
        """The probability that a post is from each cell, before its text is read."""
        return self.posterior("")
