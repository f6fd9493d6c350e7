"""Locating posts."""

from __future__ import annotations

import json
import logging
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args, overload

from . import _native
from ._counting import Census, Count, CountedPlace, PlaceCount, table_of
from ._errors import ArgumentError
from ._input import Bounds, Input, ReadOptions, each_table, options_for_places, shared_options
from ._progress import Progress, reporting
from ._surface import Surface
from ._text import check_text, is_text
from ._value import Model

if TYPE_CHECKING:
    from typing_extensions import Unpack

CountBy = Literal["country", "state", "place"]


class Answer(NamedTuple):
    """Where a post is probably from. It is false if the post is not placed.

    Attributes:
        lat: In degrees of WGS 84, if the status is ``ok``.
        lon: The same.
        expected_error_km: The mean error that the model expects of such a post's best guess.
        radius_km: The true position is this near nine times in ten, for posts like those that the
            model was trained on.
        status: ``ok``, or why there is no position.
        place: The named place that the answer rests on, or that lies elsewhere.
        kind: That place's kind. This field and the rest are as in ``NamedPlace``.
        country: Its country.
        state: Its state.
        geonames_id: Its number in GeoNames.
        confidence: The probability that it is the right place.
    """

    lat: float | None
    lon: float | None
    expected_error_km: float | None
    radius_km: float | None
    status: Literal["ok", "too_uncertain", "no_evidence", "elsewhere"]
    place: str | None
    kind: str | None = None
    country: str | None = None
    state: str | None = None
    geonames_id: int | None = None
    confidence: float | None = None

    def __bool__(self) -> bool:
        return self.status == "ok"


class NamedPlace(NamedTuple):
    """A place that a text names.

    Attributes:
        start: The first character of its name in the text.
        end: The character after the last.
        text: The name as it is written there, from ``start`` to ``end``.
        place: Its name in the gazetteer or the atlas.
        kind: Such as ``town``, ``country``, or ``region`` for a state.
        country: The ISO 3166-1 alpha-2 code of the country that it is or lies in.
        state: The name of the state or other first division that it is or lies in.
        geonames_id: Its number in GeoNames.
        lat: A point inside it, in degrees of WGS 84.
        lon: The same.
        radius_km: The distance from there that holds the place and its surroundings.
        confidence: The probability that the text means this place.
    """

    start: int
    end: int
    text: str
    place: str
    kind: str
    country: str | None
    state: str | None
    geonames_id: int | None
    lat: float
    lon: float
    radius_km: float
    confidence: float


class GridModel(Model[_native.Locator]):
    """Locates posts from their text. It is immutable, and any number of threads may use it.

    Get one from ``geolect.train``, ``GridModel.load`` or ``GridModel.world``. The last finds the
    place that a text is about, which is often not where it was written.
    """

    _kind = _native.Locator
    _shown = ("posts", "authors", "terms", "cells", "places", "bounds", "bytes")

    @cached_property
    def default_max_error_km(self) -> float:
        """Nine tenths of the error expected of a constant guess, where that is largest."""
        return self._native.default_max_error_km()

    @overload
    def locate(
        self,
        texts: str | None,
        *,
        max_error_km: float | None = None,
        min_confidence: float | None = None,
    ) -> Answer: ...

    @overload
    def locate(
        self,
        texts: Any,
        *,
        max_error_km: float | None = None,
        min_confidence: float | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> Any: ...

    def locate(
        self,
        texts: Any,
        *,
        max_error_km: float | None = None,
        min_confidence: float | None = None,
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
            min_confidence: The least that an answer needs if it rests on a named place. Where names
                alone give the answer, the default is that of ``places``.
            threads: 0 is one for each core.
            progress: See the package's documentation.
            **options: See ``ReadOptions``.

        Returns:
            For a string an ``Answer``, and for a list a list of them. Otherwise a table of the
            same kind and index, or for a file an Arrow table, with an ``Answer``'s fields. The
            answers for a table or a file start with ``id``: its own, or the row's number from 1.
            A GeoDataFrame's also have the points, in its coordinate system.
        """
        if max_error_km is not None and not max_error_km >= 0:
            raise ArgumentError(f"invalid max_error_km: {max_error_km} is not a distance")
        _check_confidence(min_confidence)
        if is_text(texts) and not options:
            text = check_text("text", texts)
            return Answer._make(self._native.locate(text, max_error_km, min_confidence))

        import pyarrow as pa
        import pyarrow.compute as pc

        from . import _geometry, _tables

        many = _many(texts, options)
        with reporting(progress) as report:
            ids, columns = self._native.locate_all(
                many, max_error_km, min_confidence, threads, report
            )
        answers = pa.table(columns, names=list(Answer._fields))
        if isinstance(many, Input):
            ids = pc.cumulative_sum(pa.repeat(1, len(answers))) if ids is None else ids
            answers = answers.add_column(0, "id", ids)
        return _tables.like(texts, answers, Answer, partial(_geometry.with_points, texts))

    @overload
    def places(
        self, texts: str | None, *, min_confidence: float | None = None
    ) -> list[NamedPlace]: ...

    @overload
    def places(
        self,
        texts: Any,
        *,
        min_confidence: float | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> Any: ...

    def places(
        self,
        texts: Any,
        *,
        min_confidence: float | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Any,
    ) -> Any:
        """Finds every place that one text or many name, in order. A text may be of any length.

        A name that only points to a place, as in "Haitian" or "Toronto Police", is left out. A
        model without places finds none.

        Args:
            texts: As for ``locate``.
            min_confidence: The least that a place needs. The default is 0.3.
            threads: 0 is one for each core.
            progress: See the package's documentation.
            **options: See ``ReadOptions``.

        Returns:
            For a string a list of ``NamedPlace``. Otherwise a table of the same kind, or for a
            list of strings or a file an Arrow table. It has a row for each place, with its text's
            ``id`` (the table's own, or the row's number from 1) and a ``NamedPlace``'s fields.
            pandas's index is repeated too, and for a pandas column it takes the place of ``id``.
            A GeoDataFrame's also has the points, in its coordinate system.
        """
        _check_confidence(min_confidence)
        if is_text(texts) and not options:
            found = self._native.places(check_text("text", texts), min_confidence)
            return list(map(NamedPlace._make, found))

        import pyarrow as pa
        import pyarrow.compute as pc

        from . import _geometry, _tables

        with reporting(progress) as report:
            ids, rows, columns = self._native.places_all(
                _many(texts, options), min_confidence, threads, report
            )
        places = pa.table(columns, names=list(NamedPlace._fields))
        if not _tables.is_a(texts, "pandas", "Series", "Index"):
            places = places.add_column(0, "id", pc.add(rows, 1) if ids is None else ids.take(rows))
        return _tables.like(texts, places, None, partial(_geometry.with_points, texts), rows)

    def within(self, bounds: Bounds) -> GridModel:
        """The model for posts that are known to be from west, south, east, north.

        It shares this model's file, which is what it saves.
        """
        bounds = tuple(bounds)
        return self._of(self._native.within(bounds), GridModel.within, self, bounds)

    def posterior(self, text: str) -> Surface:
        """The probability that a post is from each cell. With no known term, it is the prior."""
        text = check_text("text", text)
        native = self._native.posterior(text)
        surface = Surface._of(native, GridModel.posterior, self, text)
        surface._draw = partial(self.map, text or None)
        return surface

    def prior(self) -> Surface:
        """The probability that a post is from each cell, before its text is read."""
        return self.posterior("")

    def explain(self, text: str) -> dict[str, Any]:
        """A post's estimate, with the ``places`` and ``terms`` behind it."""
        return dict(json.loads(self._native.explain(check_text("text", text))))

    def evaluate(
        self, posts: Any, *, progress: Progress = None, **options: Unpack[ReadOptions]
    ) -> dict[str, Any]:
        """The errors on a table of posts whose positions are known, beside a constant guess's.

        Use authors that the model was not trained on, or the figures will flatter it.
        """
        with reporting(progress) as report:
            return dict(json.loads(self._native.evaluate(Input("posts", posts, options), report)))

    def count(
        self,
        texts: Any,
        areas: Any = None,
        *,
        by: CountBy | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> Any:
        """Counts a set of posts in each of your areas, or in each country, state or place.

        A model without training posts, such as ``world``, counts each post once, where ``locate``
        puts it. A trained model estimates the shares from uncertain posts too, which is truer than
        counting what ``locate`` places. What was left out is logged.

        Args:
            texts: As for ``locate``.
            areas: A table of polygons, such as a GeoDataFrame, or a GeoJSON or TopoJSON file.
            by: What to count in, in place of ``areas``.
            threads: 0 is one for each core.
            progress: See the package's documentation.
            **options: How to read the texts, but ``name_column`` names the areas.

        Returns:
            A row for each area that has a polygon, with a ``Count``'s fields. The table is of the
            areas' kind, with their index and geometry. For a file, it is of the texts' kind. With
            ``by``, it is of the texts' kind, with a ``PlaceCount``'s fields and the largest first.
        """
        from . import _geometry, _tables

        if areas is None and by is None:
            raise ArgumentError("give `areas`, or `by`: country, state or place")
        areas, table = _areas(areas, options)
        census, shapes = self._census(texts, table, by, threads, progress, options)
        counted, summary = census.count_by(str(by)) if shapes is None else census.count(shapes)
        logging.getLogger("geolect").info("%s", summary)
        if shapes is None:
            rows = ((name, country, *figures) for name, country, *_, figures in counted)
            return _tables.of_kind(texts, table_of(PlaceCount, rows), PlaceCount)
        counts = table_of(Count, ((name, *figures) for _, name, figures in counted))
        if table is not None and table.paths:
            return _tables.of_kind(texts, counts, Count)
        kept = _tables.rows_of(areas, [row for row, *_ in counted])
        return _tables.like(kept, counts, Count, partial(_geometry.with_shapes, kept))

    def census(
        self,
        texts: Any,
        *,
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> Census:
        """Where a set of posts is from, by cell and by place. The arguments are ``locate``'s."""
        from . import _tables

        native, _ = self._census(texts, None, None, threads, progress, options)
        census = Census._from_values(self.prior(), native.surface().values())
        census.posts, census.unplaced, census.elsewhere, _ = native.totals()
        rows = ((*place, *figures) for *place, figures in native.count_by("place")[0])
        census.places = _tables.of_kind(texts, table_of(CountedPlace, rows), CountedPlace)
        census._draw = partial(self._drawn, False, census=native)
        return census

    def map(
        self,
        texts: Any = None,
        *,
        areas: Any = None,
        by: CountBy | None = None,
        format: Literal["svg", "geojson", "tif"] = "svg",
        relative: bool = False,
        overlay: Any = None,
        outlines: bool = True,
        bounds: Bounds | None = None,
        title: str | None = None,
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> bytes:
        """The file that ``geolect map`` writes or, with ``areas`` or ``by``, ``count``'s picture.

        Args:
            texts: One post or a set of them, as for ``locate``. With none, it maps the model.
            areas: Polygons to shade by their posts, as for ``count``.
            by: Shade the countries by their posts, or mark each state or place.
            format: A picture, features or a GeoTIFF.
            relative: Compare a set of posts with all posts.
            overlay: A table of lines and polygons to draw on the picture, or a list of such tables.
            outlines: Whether the picture has the built-in coasts and borders.
            bounds: The area that a picture or a GeoTIFF shows, as west, south, east, north.
            title: The picture's heading.
            threads: 0 is one for each core.
            progress: See the package's documentation.
            **options: How to read the texts. See ``ReadOptions``.
        """
        is_count = areas is not None or by is not None
        if is_count and (relative or format != "svg"):
            raise ArgumentError("`areas` and `by` give a picture of counts; `count` gives a table")
        drawing = {
            "by": by,
            "format": format,
            "relative": relative,
            "overlays": [
                Input("overlay", table, shared_options(options)) for table in each_table(overlay)
            ],
            "outlines": outlines,
            "bounds": None if bounds is None else tuple(bounds),
            "title": title,
        }
        if not is_text(texts):
            _, table = _areas(areas, options)
            census, shapes = self._census(texts, table, by, threads, progress, options)
            return self._drawn(progress, census=census, areas=shapes, **drawing)
        if relative or is_count:
            raise ArgumentError("`relative`, `areas` and `by` are for a set of posts")
        text = None if texts is None else check_text("text", texts)
        return self._drawn(progress, text=text, **drawing)

    def _census(
        self,
        texts: Any,
        areas: Input | None,
        by: Any,
        threads: int,
        progress: Progress,
        options: Any,
    ) -> tuple[_native.Census, _native.Areas | None]:
        """Checks all that it can before it reads the posts."""
        if by is not None and areas is not None:
            raise ArgumentError("give `areas` or `by`, and not both")
        if by not in (None, *get_args(CountBy)):
            raise ArgumentError(f"invalid by: {by!r} is not country, state or place")
        posts = Input.of_texts("texts", "text", texts, options)
        with reporting(progress) as report:
            shapes = None if areas is None else _native.Areas.read(areas, report)
            census = _native.Census.of(self._native, posts, threads, report)
        logging.getLogger("geolect").info("%s", census.totals()[-1])
        return census, shapes

    def _drawn(self, progress: Progress, **drawing: Any) -> bytes:
        usual = dict.fromkeys(("text", "census", "areas", "by", "bounds", "title"))
        usual |= {"format": "svg", "relative": False, "overlays": [], "outlines": True}
        with reporting(progress) as report:
            return _native.draw(self._native, usual | drawing, report)


def _areas(areas: Any, options: Any) -> tuple[Any, Input | None]:
    """The areas as a table, and as the library reads them."""
    from . import _tables

    if _tables.is_a(areas, "geopandas", "GeoSeries"):
        areas = areas.to_frame("geometry")
    return areas, None if areas is None else Input("areas", areas, options_for_places(options))


def _check_confidence(least: float | None) -> None:
    if least is not None and not 0 <= least <= 1:
        raise ArgumentError(f"invalid min_confidence: {least} is not from 0 to 1")


def _many(texts: Any, options: dict[str, Any]) -> Input | list[Any]:
    """A table or a file to be read, or else the chunks of a column."""
    from . import _cells, _tables

    if _tables.has_headings(texts):
        return Input("texts", texts, options)
    if options:
        raise TypeError(f"unexpected keyword argument {next(iter(options))!r}, with no table")
    return list(_cells.as_bytes(_cells.of_texts("texts", texts)).chunks)
