"""Each fault raises an error of its own type, which names the cause."""

import math
from pathlib import Path
from typing import Any

import pyarrow as pa
import pytest
from conftest import POSTS, file_rows

import geolect
from geolect import ArgumentError, GridModel, InputError, TagTranslator

NOT_UTF8 = pa.array([b"fine", b"caf\xe9"]).view(pa.string())


@pytest.mark.parametrize(
    ("texts", "error", "words"),
    [
        (5, TypeError, "not int"),
        (b"bytes", TypeError, "not bytes"),
        (["a", 5], TypeError, "row 2: a text must be a string, not int"),
        (["a", b"b"], TypeError, "row 2: a text must be a string, not bytes"),
        (pa.array([1.5]), TypeError, "row 1: a text must be a string, not float"),
        ("half \ud83d", InputError, r"lone surrogate '\\ud83d' at 5"),
        (["a", "\ud83d"], InputError, "row 2: the text has the lone surrogate"),
        ({"text": ["a", "\ud83d"]}, InputError, "column 'text', row 2: .* lone surrogate"),
        (NOT_UTF8, InputError, "row 2: the text is not valid UTF-8"),
        ({"text": NOT_UTF8}, InputError, "row 2: the text is not valid UTF-8"),
        ({"a": [1], "b": [2]}, InputError, 'no text column among "a", "b"; name it with `text_'),
        ({"text": ["a"], "id": [1, 2]}, InputError, "differ in length"),
        ({"text": "a"}, TypeError, "column 'text' must be a column, not str"),
        (Path("absent.csv"), FileNotFoundError, "absent.csv"),
    ],
)
def test_locating(model: GridModel, texts: Any, error: type[Exception], words: str) -> None:
    for ask in (model.locate, model.places):
        with pytest.raises(error, match=words):
            ask(texts)


@pytest.mark.parametrize(
    ("posts", "options", "error", "words"),
    [
        (None, {}, TypeError, "posts, a gazetteer or both"),
        (5, {}, TypeError, "posts must be a table or a path, not int"),
        ({"text": ["a"]}, {}, InputError, "no latitude"),
        ({"text": ["a"], "lat": [1], "lon": [2]}, {}, geolect.TooLittleDataError, "too little"),
        ([row | {"author": None} for row in file_rows(POSTS)], {}, geolect.NoAuthorsError, "`anon"),
        (POSTS, {"text_column": "body"}, InputError, '"body" is not among the columns'),
        (POSTS, {"text_colum": "text"}, TypeError, "unexpected keyword argument 'text_colum'"),
        (POSTS, {"cells": 0}, ArgumentError, "cells"),
        (POSTS, {"cells": "many"}, TypeError, "cells"),
        (POSTS, {"method": "magic"}, ArgumentError, "magic"),
        (POSTS, {"method": "bigram", "cells": 4}, ArgumentError, "`grid`"),
        (POSTS, {"world": True, "atlas": False}, ArgumentError, "world"),
        (POSTS, {"threads": 5000}, geolect.LimitError, "threads"),
    ],
)
def test_training(posts: Any, options: dict[str, Any], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        geolect.train(posts, **options)


def test_a_misspelt_option_is_refused(model: GridModel) -> None:
    misspelt: dict[str, Any] = {"max_error": 2}
    for texts in ("boardwalk", ["boardwalk"], {"text": ["boardwalk"]}):
        with pytest.raises(TypeError, match="unexpected keyword argument 'max_error'"):
            model.locate(texts, **misspelt)


def test_a_limit_is_a_distance(model: GridModel) -> None:
    for limit in (-1, math.nan):
        with pytest.raises(ArgumentError, match="max_error_km"):
            model.locate("boardwalk", max_error_km=limit)


def test_a_least_confidence_is_a_probability(model: GridModel) -> None:
    for least in (-1, 2, math.nan):
        for ask in (model.locate, model.places):
            with pytest.raises(ArgumentError, match="min_confidence"):
                ask("boardwalk", min_confidence=least)


def test_a_file_that_is_no_such_model(model: GridModel, city: Path) -> None:
    with pytest.raises(geolect.ModelError, match="not a geolect model"):
        GridModel.load(POSTS)
    with pytest.raises(geolect.ModelError, match="cut short"):
        GridModel.from_bytes(model.to_bytes()[:-1])
    with pytest.raises(geolect.ModelError, match="is a locator"):
        TagTranslator.load(city)


def test_translating(names: TagTranslator) -> None:
    with pytest.raises(ArgumentError, match="language"):
        names.translate("女王頭", to="not a tag")
    with pytest.raises(InputError, match="lone surrogate"):
        names.translate("\ud83d", to="en")
    with pytest.raises(geolect.TooLittleDataError, match="no photo has two tags"):
        geolect.mine({"tags": ["a", "b"]}, tag_separator=";")
