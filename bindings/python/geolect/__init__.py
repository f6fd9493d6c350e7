"""Locates posts from their text and translates place names, offline.

>>> import geolect
>>> geolect.GridModel.world().locate("No power in Hoboken since last night").place
'Hoboken'
>>> [it.country for it in geolect.GridModel.world().places("Flying from London to Tokyo")]
['GB', 'JP']

Wherever a table is taken, it may be a path, a list of paths, a pandas, GeoPandas, Polars or Arrow
table, a dict of columns or a list of dicts. Its columns are found as the command finds a file's.
What became of its rows is logged at the level INFO by the logger ``geolect``.

Long calls release the GIL and hear Ctrl-C. They take ``progress``: True or False for a bar, or a
function of the stage, its finished steps and all its steps (0 if unknown). By default there is a
bar on a terminal and in a notebook. ``threads=0`` is one for each core, and no result depends on
the number.
"""

from ._counting import Census, Count, CountedPlace, PlaceCount
from ._errors import (
    ArgumentError,
    GeolectError,
    InputError,
    LimitError,
    ModelError,
    NoAuthorsError,
    TooLittleDataError,
    UnusedRowsWarning,
)
from ._input import ReadOptions
from ._locator import Answer, GridModel, NamedPlace
from ._native import VERSION
from ._surface import GeoSmoother, Region, Surface
from ._training import Bigram, mine, train
from ._translator import TagTranslator, Translation

__version__ = VERSION
__all__ = [
    "Answer",
    "ArgumentError",
    "Bigram",
    "Census",
    "Count",
    "CountedPlace",
    "GeoSmoother",
    "GeolectError",
    "GridModel",
    "InputError",
    "LimitError",
    "ModelError",
    "NamedPlace",
    "NoAuthorsError",
    "PlaceCount",
    "ReadOptions",
    "Region",
    "Surface",
    "TagTranslator",
    "TooLittleDataError",
    "Translation",
    "UnusedRowsWarning",
    "mine",
    "train",
]
