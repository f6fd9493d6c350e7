"""Making models."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import ArgumentError, UnusedRowsWarning
from ._input import Bounds, Input, ReadOptions, each_table, options_for_places, shared_options
from ._locator import GridModel
from ._progress import Progress, reporting
from ._translator import TagTranslator

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Bigram:
    """The method of Doran, Gokhale and Dagnino (2014): a bigram model in each cell of a grid.

    Each field is the option of that name of ``geolect train``, and None leaves its default.
    """

    grid: int | None = None
    alpha: float | None = None
    diameter: int | None = None
    language_model: Literal["kneser-ney", "interpolated"] | None = None
    lambda_: float | None = None
    stopwords: int | None = None
    misc: bool = True
    english_only: bool = False
    keep_hashtags: bool = False
    keep_mentions: bool = False
    keep_links: bool = False
    keep_punctuation: bool = False


def train(
    posts: Any = None,
    *,
    gazetteer: Any = None,
    method: Literal["adaptive", "bigram"] | Bigram = "adaptive",
    cells: int | None = None,
    bounds: Bounds | None = None,
    min_authors: int | None = None,
    anonymous: bool = False,
    keep_rare_mentions: bool = False,
    max_size: int | None = None,
    atlas: bool = True,
    world: bool = False,
    threads: int = 0,
    progress: Progress = None,
    **options: Unpack[ReadOptions],
) -> GridModel:
    """Trains a locator on geotagged posts, a gazetteer of places, or both.

    The same rows and options give the same model as ``geolect train``. Rows that cannot be used
    are counted in an ``UnusedRowsWarning``.

    Args:
        posts: A table with a text, a position and an author. A GeoDataFrame's position is its
            geometry, in any coordinate system.
        gazetteer: A table of places with a name and a position, or a list of such tables. It may
            also have ``country``, ``state`` and ``geonames_id``.
        method: How posts are located.
        cells: The most cells in each region, for the adaptive method. The default is 128.
        bounds: The model's region as west, south, east, north. Posts outside it are dropped.
        min_authors: Keep only terms that this many authors used. The default is 2. With 1, a
            model can be probed for where one person wrote a phrase.
        anonymous: The posts that have no author are by many people.
        keep_rare_mentions: Keep @mentions that under three authors used: more accurate, but not
            for a model that you ship.
        max_size: Keep the file within so many bytes.
        atlas: Whether to learn the built-in place names.
        world: Add the places to the built-in world, and make the whole globe the region.
        threads: 0 is one for each core.
        progress: See the package's documentation.
        **options: How to read the posts, but ``name_column`` names the gazetteer's places. See
            ``ReadOptions``.
    """
    if posts is None and gazetteer is None:
        raise TypeError("train needs posts, a gazetteer or both")
    bigram = Bigram() if method == "bigram" else None if method == "adaptive" else method
    if not isinstance(bigram, Bigram | None):
        raise ArgumentError(f"invalid method: {method!r} is not 'adaptive', 'bigram' or a Bigram")
    if bigram and cells is not None:
        raise ArgumentError("`cells` is for the adaptive method; the bigram method has `grid`")
    settings = {
        "bigram": bigram,
        "cells": cells,
        "bounds": None if bounds is None else tuple(bounds),
        "min_authors": min_authors,
        "anonymous": anonymous,
        "keep_rare_mentions": keep_rare_mentions,
        "max_size": max_size,
        "atlas": atlas,
        "world": world,
        "threads": threads,
    }
    places = [
        Input("gazetteer", table, options_for_places(options)) for table in each_table(gazetteer)
    ]
    corpus = None if posts is None else Input("posts", posts, options)
    with reporting(progress) as report:
        native, are_too_few = _native.train(corpus, places, settings, report)
    if are_too_few:
        reason = "the posts are too few to learn from, so the model has only places"
        warnings.warn(reason, UnusedRowsWarning, stacklevel=2)
    return GridModel._of(native)


def mine(
    photos: Any,
    *,
    hierarchy: Any = None,
    gazetteer: Any = None,
    anonymous: bool = False,
    threads: int = 0,
    progress: Progress = None,
    **options: Unpack[ReadOptions],
) -> TagTranslator:
    """Builds a translator of place names from tagged photos, as ``geolect mine`` does.

    Args:
        photos: A table with tags, as lists or joined by ``|``. With an author too, one person's
            uploads count as one opinion, and with a position, namesakes can be told apart.
        hierarchy: A table of regions, with ``name`` and ``parent``, so that a city's name is not
            given to the places in it.
        gazetteer: A table of known translations, with ``name``, ``lang``, ``translation`` and
            perhaps a position. They win over mined ones.
        anonymous: The photos that have no author are by many people. Otherwise they count as one
            person's.
        threads: 0 is one for each core.
        progress: See the package's documentation.
        **options: How to read the photos. See ``ReadOptions``.
    """
    regions = None if hierarchy is None else Input("hierarchy", hierarchy, shared_options(options))
    known = None if gazetteer is None else Input("gazetteer", gazetteer, shared_options(options))
    with reporting(progress) as report:
        tagged = Input("photos", photos, options)
        native = _native.mine(tagged, regions, known, anonymous, threads, report)
    return TagTranslator._of(native)
