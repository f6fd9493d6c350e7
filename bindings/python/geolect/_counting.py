"""What counting a set of posts gives."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ._surface import Surface


class Count(NamedTuple):
    """How many of a set of posts are from an area.

    Attributes:
        area: Its name.
        posts: Their number. A model with training posts estimates it, so it is seldom whole.
        share: Their fraction of the posts that are counted. Posts from elsewhere are not, and
            neither are those in which a model without training posts finds no place.
        share_low: The true share lies from this to ``share_high`` nine times in ten. A model
            without training posts gives None.
        share_high: See ``share_low``.
    """

    area: str
    posts: float
    share: float
    share_low: float | None
    share_high: float | None


class PlaceCount(NamedTuple):
    """A ``Count`` for a country, a state or a place.

    Attributes:
        area: Its name. Where two in one country have the same name, the state follows it.
        country: The ISO 3166-1 alpha-2 code of the country that it is or lies in.
    """

    area: str
    country: str | None
    posts: float
    share: float
    share_low: float | None
    share_high: float | None


class CountedPlace(NamedTuple):
    """A row of ``Census.places``. The fields are as in ``NamedPlace`` and ``Count``."""

    place: str
    country: str | None
    kind: str
    lat: float
    lon: float
    posts: float
    share: float
    share_low: float | None
    share_high: float | None


class Census(Surface):
    """The share of a set of posts that is from each cell, from ``GridModel.census``.

    A country or other wide place that mostly lies outside its cell is in none, so the values may
    sum to less than 1.

    Attributes:
        places: A table of the texts' kind, with a ``CountedPlace``'s fields and the largest count
            first. Posts that are placed by their words count for towns.
        posts: The number of posts that are counted. Every share is a fraction of these.
        unplaced: The posts that a model without training posts left out, as it found no place.
        elsewhere: The posts that were left out, as they seem not to be from the model's region.
    """

    places: Any
    posts: int
    unplaced: int
    elsewhere: int

    @classmethod
    def _from_values(cls, cells: Surface, values: list[float]) -> Census:
        return cls._of(cells._native.with_values(values), cls._from_values, cells, values)

    def __reduce__(self) -> Any:
        # The posts are not kept, so a copy draws only its cells.
        facts = {name: getattr(self, name) for name in ("places", "posts", "unplaced", "elsewhere")}
        return (*super().__reduce__(), facts)

    def __repr__(self) -> str:
        return f"<Census posts={self.posts}, unplaced={self.unplaced}, elsewhere={self.elsewhere}>"


def table_of(record: Any, rows: Iterable[tuple[Any, ...]]) -> Any:
    """An Arrow table with a ``record``'s fields. A column of None keeps its type."""
    import pyarrow as pa

    texts = ("area", "place", "country", "kind")
    schema = pa.schema((it, pa.string() if it in texts else pa.float64()) for it in record._fields)
    return pa.Table.from_pylist([record._make(row)._asdict() for row in rows], schema)
