"""Counts, facts and maps are the command's."""

import json
import pickle
from pathlib import Path
from typing import Any

import pytest
from conftest import DATA, POSTS, assert_same_counts, command, command_rows, file_rows

import geolect
from geolect import GridModel, TagTranslator

TEXT = "hot dog on the boardwalk at Coney Island"
TEXTS = [row["text"] for row in file_rows(POSTS)]


def facts(*arguments: object) -> Any:
    return json.loads(command(*arguments, "--format=json"))


@pytest.mark.filterwarnings("ignore:(?s).*without a line or polygon")
def test_counts(model: GridModel, city: Path, areas: Path) -> None:
    expected = command_rows("count", city, POSTS, "--areas", areas)
    assert_same_counts([it._asdict() for it in model.count(TEXTS, areas)], expected)
    assert_same_counts(model.count(POSTS, file_rows(areas)), expected)
    assert [it.area for it in model.count(TEXTS[:9], areas, name_column="code")] == ["S", "N"]
    with pytest.raises(geolect.InputError, match="no polygon"):
        model.count(TEXTS, {"wkt": ["POINT (1 2)"]})


def test_a_locators_facts(model: GridModel, city: Path) -> None:
    assert model.info() == facts("inspect", city)
    assert model.explain(TEXT) == facts("explain", city, TEXT)
    assert model.evaluate(file_rows(POSTS)) == facts("eval", city, POSTS)


def test_a_translators_facts(names: TagTranslator, mined: Path) -> None:
    gold = DATA / "gold.csv"
    assert names.info() == facts("inspect", mined)
    assert names.evaluate(file_rows(gold), to="en") == facts("eval", mined, gold, "--to=en")


@pytest.mark.filterwarnings("ignore:(?s).*without a line or polygon")
def test_maps(model: GridModel, city: Path, areas: Path) -> None:
    def drawn(*arguments: object) -> bytes:
        return command("map", city, "-o", "-", *arguments)

    picture = drawn("--text", TEXT, "--format=svg", "--no-outlines")
    assert model.posterior(TEXT)._repr_svg_().encode() == picture
    assert model.map(format="geojson") == drawn("--format=geojson")
    relative = drawn(
        POSTS, "--relative", "--overlay", areas, "--title=A", "--format=svg", "--no-outlines"
    )
    assert model.map(TEXTS, relative=True, overlay=areas, title="A") == relative


def test_a_census_is_a_surface_that_pickles_and_draws(model: GridModel) -> None:
    census = model.census([TEXT] * 50)
    assert census.probability_in_circle(40.574, -73.979, 3) > 0.5
    copy = pickle.loads(pickle.dumps(census))
    assert copy.values == census.values
    assert "<svg" in copy._repr_svg_()
