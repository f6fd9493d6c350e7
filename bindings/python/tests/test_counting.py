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


NEWS = [f"Flooding in {it}" for it in ("Houston", "Houston", "Dallas", "Japan")] + ["I love pizza"]


@pytest.fixture
def news(tmp_path: Path) -> Path:
    path = tmp_path / "news.csv"
    path.write_text("\n".join(["text", *NEWS]))
    return path


def test_the_world_counts_what_it_finds(news: Path, caplog: pytest.LogCaptureFixture) -> None:
    world = GridModel.world()
    with caplog.at_level("INFO", "geolect"):
        assert world.count(NEWS, by="state") == [("Texas", "US", 3, 0.75, None, None)]
    assert "1 with no place" in caplog.text
    assert "in 1 of them, the place is larger" in caplog.text
    expected = command_rows("count", "world", news, "--by=country")
    assert_same_counts(world.count(news, by="country").to_pylist(), expected)
    assert world.count(["Floods in Japan"], by="state") == []

    command("count", "world", news, "--by=country", "-o", news.with_suffix(".svg"))
    assert world.map(NEWS, by="country") == news.with_suffix(".svg").read_bytes()


@pytest.mark.parametrize("arguments", [{}, {"by": "planet"}, {"by": "state", "areas": "a.csv"}])
def test_a_count_needs_one_kind_of_area(arguments: dict[str, Any]) -> None:
    with pytest.raises(geolect.ArgumentError, match="by"):
        GridModel.world().count(NEWS, **arguments)


def test_a_census_has_its_places(news: Path) -> None:
    census = GridModel.world().census(NEWS)
    assert census.to_svg().encode() == command("map", "world", news, "-o", "-", "--format=svg")
    for it in (census, pickle.loads(pickle.dumps(census))):
        assert (it.posts, it.unplaced, it.elsewhere) == (4, 1, 0)
        found = [(row.place, row.kind, row.posts) for row in it.places]
        assert found == [("Houston", "town", 2), ("Dallas", "town", 1), ("Japan", "country", 1)]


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

    picture = drawn("--text", TEXT, "--format=svg")
    assert "Natural Earth" in picture.decode()
    assert model.posterior(TEXT)._repr_svg_().encode() == picture
    assert model.map(format="geojson") == drawn("--format=geojson")
    relative = drawn(
        POSTS, "--relative", "--overlay", areas, "--title=A", "--format=svg", "--no-outlines"
    )
    assert model.map(TEXTS, relative=True, overlay=areas, title="A", outlines=False) == relative


@pytest.mark.filterwarnings("ignore:(?s).*without a line or polygon")
def test_shaded_areas(model: GridModel, city: Path, areas: Path) -> None:
    command("count", city, POSTS, "--areas", areas, "-o", areas.with_suffix(".svg"))
    assert model.map(TEXTS, areas=areas) == areas.with_suffix(".svg").read_bytes()
    with pytest.raises(geolect.ArgumentError, match="picture of counts"):
        model.map(TEXTS, by="state", format="tif")


def test_a_census_is_a_surface_that_pickles_and_draws(model: GridModel) -> None:
    census = model.census([TEXT] * 50)
    assert census.probability_in_circle(40.574, -73.979, 3) > 0.5
    copy = pickle.loads(pickle.dumps(census))
    assert copy.values == census.values
    assert "<svg" in copy._repr_svg_()
