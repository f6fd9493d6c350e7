"""Every place in a text, and the facts of places, with only the packages that geolect needs."""

from pathlib import Path

import pyarrow as pa
import pytest
from conftest import POSTS, assert_same_rows, command_rows, without_ids

import geolect
from geolect import GridModel

WORLD = GridModel.world()
FLIGHT = "Flying from London to Tokyo"
TEXTS = [
    FLIGHT,
    "zzz",
    " 🛫 Cafe\u0301 İß in Paris, Texas",
    "Flooding in Springfield",
    "東京は雨です",
]


def test_a_text_gets_a_list_of_places() -> None:
    london, tokyo = WORLD.places(FLIGHT)
    assert london[:8] == (12, 18, "London", "London", "town", "GB", "England", 2643743)
    assert (london.lat, london.lon) == pytest.approx((51.5, -0.12), abs=0.1)
    assert 0 < london.confidence <= 1
    assert (tokyo.text, tokyo.country) == ("Tokyo", "JP")
    assert WORLD.places(None) == WORLD.places("") == []


def test_offsets_count_the_characters_of_a_long_text() -> None:
    text = " 🛫 Cafe\u0301 İß. We flew from London to Tokyo." * 2000
    assert [text[it.start : it.end] for it in WORLD.places(text)] == ["London", "Tokyo"] * 2000


@pytest.mark.parametrize("least", [None, 0, 0.9])
def test_places_and_answers_are_the_commands(least: float | None) -> None:
    flags = [f"--text={it}" for it in TEXTS] + [f"--min-confidence={least}"] * (least is not None)
    expected = command_rows("places", "world", *flags)
    assert_same_rows(WORLD.places(TEXTS, min_confidence=least).to_pylist(), expected)
    singly = [
        {"id": number, **place._asdict()}
        for number, text in enumerate(TEXTS, 1)
        for place in WORLD.places(text, min_confidence=least)
    ]
    assert_same_rows(singly, expected)
    answers = WORLD.locate(pa.array(TEXTS), min_confidence=least)
    assert_same_rows(answers.to_pylist(), without_ids(command_rows("locate", "world", *flags)))


def test_a_least_confidence_refuses_a_doubtful_answer() -> None:
    answers = [WORLD.locate("Flooding in Springfield", min_confidence=it) for it in (0, 0.99)]
    assert [answer.status for answer in answers] == ["ok", "too_uncertain"]


def test_an_answer_has_the_facts_of_its_place() -> None:
    answer = WORLD.locate("Storm in Paris, Texas")
    assert answer[4:10] == ("ok", "Paris", "town", "US", "Texas", 4717560)


def test_a_file_gets_the_commands_places(model: GridModel, city: Path) -> None:
    assert_same_rows(model.places(POSTS).to_pylist(), command_rows("places", city, POSTS))


def test_each_place_has_the_id_of_its_text() -> None:
    assert WORLD.places({"id": ["a", "b"], "text": [None, FLIGHT]})["id"] == ["b", "b"]
    texts = [""] * 40_000 + [FLIGHT]
    assert WORLD.places(texts, threads=3)["id"].to_pylist() == [40_001] * 2
    assert WORLD.places([]).schema == WORLD.places([FLIGHT]).schema


def test_your_places_are_added_to_the_world() -> None:
    # The position is just inside Arkansas, to show that the given state is used.
    site = {"site": "Farnwick", "lat": 33.44, "lon": -94.0}
    facts = {"country": "US", "state": "Texas", "geonames_id": 77}
    model = geolect.train(gazetteer=[site | facts], name_column="site", world=True)
    own, tokyo = model.places("Flying from Farnwick to Tokyo")
    assert (own.place, own.country, own.state, own.geonames_id) == ("Farnwick", "US", "Texas", 77)
    assert model.locate("Earthquake in Tokyo").country == tokyo.country == "JP"
