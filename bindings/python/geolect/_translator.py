"""Translating place names."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native
from ._input import Input, ReadOptions, shared_options
from ._progress import Progress, reporting
from ._text import is_text
from ._value import Model

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source = Literal["gazetteer", "name", "atlas", "photos", "composed"]


class Translation(NamedTuple):
    """A name in another language. It is false if it has no translation.

    Attributes:
        name: The name that was asked about.
        translation: The answer, if the status is ``ok``.
        confidence: The probability that the best guess is right.
        status: ``ok``, or why there is no translation.
        source: Where the best guess is from.
        photos: The photos that have both names.
        owners: Their owners.
        distance_km: How far apart the middles of the two names' photos are.
        best_guess: The likeliest candidate, however doubtful.
        runners_up: The next candidates with their scores, joined by ``|``.
        lat: The position that was given.
        lon: The same.
    """

    name: str
    translation: str | None
    confidence: float | None
    status: Literal["ok", "same_name", "too_uncertain", "no_candidate", "unknown_name"]
    source: Source | None
    photos: int | None
    owners: int | None
    distance_km: float | None
    best_guess: str | None
    runners_up: str
    lat: float | None
    lon: float | None

    def __bool__(self) -> bool:
        return self.translation is not None


COLUMN_TYPES = dict.fromkeys(Translation._fields, "large_string") | {
    **dict.fromkeys(["confidence", "distance_km", "lat", "lon"], "float64"),
    **dict.fromkeys(["photos", "owners"], "int64"),
}


class TagTranslator(Model[_native.Translator]):
    """Translates place names. It is immutable, and any number of threads may use it.

    Get one from ``geolect.mine``, ``TagTranslator.load`` or ``TagTranslator.world``.
    """

    _kind = _native.Translator
    _shown = ("photos", "tags", "pairs", "gazetteer_entries", "language", "bytes")

    def translate(
        self,
        places: Any,
        to: str,
        *,
        from_: str | None = None,
        gazetteer: Any = None,
        sources: Sequence[Source] | None = None,
        min_confidence: float | None = None,
        method: Literal["ranked", "paper", "fb", "sb"] = "ranked",
        threads: int = 0,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> Any:
        """Translates one name, or a whole map's. A doubtful name is left untranslated.

        Give a map's names together: their positions tell namesakes apart, and the translations
        in a column such as ``name:en`` show the map's style. Columns such as ``highway`` and
        ``name:ja-Hira`` give each feature's kind and reading.

        Args:
            places: A name, a column of names, or a table with names and perhaps positions. A file
                is given as a ``pathlib.Path``.
            to: The language to translate into, as a BCP 47 tag such as ``en`` or ``zh-Hant``.
            from_: The names' language, where script and position do not tell.
            gazetteer: A table of your own translations, with ``name``, ``lang``, ``translation``
                and perhaps a position. They win over all others.
            sources: Use only these.
            min_confidence: The least that a translation needs. The default is 0.6.
            method: How candidates are ranked. All but the first are from Lee, Lee and Hwang
                (2014), and give no confidence.
            threads: 0 is one for each core.
            progress: See the package's documentation.
            **options: See ``ReadOptions``.

        Returns:
            For a string a ``Translation``, and for a list a list of them. Otherwise a table of the
            same kind and index, or for a file an Arrow table, with a ``Translation``'s fields. The
            answers for a table or a file end with ``id``. A GeoDataFrame's keep the geometry.
        """
        from . import _geometry, _tables

        names = Input.of_texts("places", "name", places, options)
        shared = shared_options(options)
        known = None if gazetteer is None else Input("gazetteer", gazetteer, shared)
        settings = {
            "to": to,
            "from_": from_,
            "sources": sources,
            "method": method,
            "min_confidence": min_confidence,
            "threads": threads,
        }
        with reporting(progress) as report:
            rows = self._native.translate(names, known, settings, report)
        ids = {"id": "large_string"} if _tables.has_headings(places) else {}
        answers = _tables.of_json_lines(rows, COLUMN_TYPES | ids)
        answers = _tables.like(places, answers, Translation, partial(_geometry.with_shapes, places))
        return answers[0] if is_text(places) else answers

    def evaluate(
        self,
        gold: Any,
        to: str,
        *,
        from_: str | None = None,
        progress: Progress = None,
        **options: Unpack[ReadOptions],
    ) -> dict[str, Any]:
        """The precision and recall of each method, on a table of ``name`` and ``accepted``.

        Given a map with a column such as ``name:en``, it hides half of those translations, and
        measures how many come back.
        """
        names = Input("gold", gold, options)
        settings = {"to": to, "from_": from_, "min_confidence": None, "threads": 0}
        with reporting(progress) as report:
            return dict(json.loads(self._native.evaluate(names, settings, report)))

    def confident_pairs(
        self, to: str, *, min_confidence: float | None = None, threads: int = 0
    ) -> Any:
        """An Arrow table of every confident pair among the tags, as ``translate --all`` lists."""
        from . import _tables

        settings = {"to": to, "min_confidence": min_confidence, "threads": threads}
        with reporting(progress=False) as report:
            rows = self._native.translate(None, None, settings, report)
        return _tables.of_json_lines(rows, COLUMN_TYPES | {"spread_km": "float64"})

    def cut_down(
        self, to: str, *, min_confidence: float | None = None, threads: int = 0
    ) -> TagTranslator:
        """A small translator with only the confident translations into one language, for an app."""
        return self._of(self._native.cut_down(to, min_confidence, threads))
