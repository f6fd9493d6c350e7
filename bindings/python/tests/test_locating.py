"""Locating, with only the packages that geolect needs."""

import math
import pickle
from pathlib import Path
from typing import Any

import pyarrow as pa
import pytest
from conftest import POSTS, assert_same_rows, command_rows, file_rows, without_ids

import geolect
from geolect import GridModel

TEXTS = [row["text"] for row in file_rows(POSTS)] + [
    "Hoboken",
    "Greetings from Tokyo, Japan",
    "zzz",
]
NO_ANSWER = geolect.Answer(None, None, None, None, "no_evidence", None)


@pytest.mark.parametrize("limit", [None, 1, math.inf])
def test_answers_are_the_commands(model: GridModel, city: Path, limit: float | None) -> None:
    flags = [f"--text={text}" for text in TEXTS] + [f"--max-error={limit}"] * (limit is not None)
    expected = without_ids(command_rows("locate", city, *flags))
    assert_same_rows(model.locate(pa.array(TEXTS), max_error_km=limit).to_pylist(), expected)
    answers = model.locate(TEXTS, max_error_km=limit)
    assert answers == [model.locate(text, max_error_km=limit) for text in TEXTS]
    assert_same_rows((it._asdict() for it in answers), expected)


def test_a_file_and_its_rows_get_the_commands_answers(model: GridModel, city: Path) -> None:
    expected = command_rows("locate", city, POSTS)
    assert_same_rows(model.locate(POSTS).to_pylist(), expected)
    assert_same_rows(model.locate(file_rows(POSTS)), expected)


def test_the_world_needs_no_training() -> None:
    answer = GridModel.world().locate("No power in Hoboken since last night")
    assert (answer.status, answer.place) == ("ok", "Hoboken")
    assert (answer.lat, answer.lon) == pytest.approx((40.74, -74.03), abs=0.01)


def test_a_part_of_the_region_is_the_commands_bounds(model: GridModel, city: Path) -> None:
    part = pickle.loads(pickle.dumps(model.within([-74.1, 40.5, -73.9, 40.7])))
    expected = command_rows("locate", city, POSTS, "--bounds=-74.1,40.5,-73.9,40.7")
    assert_same_rows(part.locate(POSTS).to_pylist(), expected)


@pytest.mark.parametrize(
    "kind",
    [pa.string(), pa.large_string(), pa.string_view(), pa.dictionary(pa.int8(), pa.string())],
)
def test_any_arrow_strings_will_do_in_any_slices(model: GridModel, kind: Any) -> None:
    texts = ["unused", "hot dog on the boardwalk", None, "Home run at Yankee Stadium"]
    array = pa.array(texts, kind)
    answers = model.locate(pa.chunked_array([array[1:2], array[:0], array[2:]]))
    assert answers["lat"].to_pylist() == [model.locate(text).lat for text in texts[1:]]


def test_a_long_column_is_answered_in_order(model: GridModel) -> None:
    texts = pa.array(([""] * 998 + ["boardwalk"]) * 34)
    statuses = model.locate(texts, threads=3)["status"].to_pylist()
    assert statuses == (["no_evidence"] * 998 + ["ok"]) * 34


def test_a_missing_text_gets_a_row_with_no_answer(model: GridModel) -> None:
    missing: list[Any] = [None, math.nan, ""]
    assert [model.locate(text) for text in missing] == [NO_ANSWER] * 3
    assert model.locate(missing) == model.locate(iter(missing)) == [NO_ANSWER] * 3
    assert model.locate([math.nan]) == model.locate([None]) == [NO_ANSWER]
    assert model.locate({"text": missing})["status"] == ["no_evidence"] * 3
    assert model.locate([]) == []
    assert model.locate(pa.array([], pa.string())).num_rows == 0


def test_a_table_has_its_text_found_or_named(model: GridModel) -> None:
    table = {"Tweet ID": [2**62 + 1], "caption": ["boardwalk"], "note": ["zzz"]}
    assert model.locate(table)["id"] == ["4611686018427387905"]
    assert model.locate(table)["status"] == ["ok"]
    assert model.locate(table, text_column="note")["status"] == ["no_evidence"]


def test_a_model_is_saved_and_pickled_whole(model: GridModel, city: Path, tmp_path: Path) -> None:
    pickle.loads(pickle.dumps(model)).save(tmp_path / "café.geolect")
    assert (tmp_path / "café.geolect").read_bytes() == city.read_bytes()
    assert len(pickle.dumps(GridModel.world())) < 1000
    answer = model.locate("boardwalk")
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_an_answer_that_is_not_placed_is_false(model: GridModel) -> None:
    assert model.locate("boardwalk")
    assert not model.locate("zzz")
    assert not model.locate("boardwalk", max_error_km=0)


def test_a_model_shows_what_it_holds(model: GridModel) -> None:
    assert repr(model).startswith(f"<GridModel posts={model.info()['posts']}, authors=")
    assert repr(GridModel.world()).startswith("<GridModel.world() places=")
    assert repr(model.prior()) == f"<Surface cells={len(model.prior().values)}, sum=1>"
    assert repr(geolect.GeoSmoother.rings(0.5, 2)) == "GeoSmoother.rings(0.5, 2)"


def test_a_long_list_is_answered_whatever_its_parts_hold(model: GridModel) -> None:
    answers = model.locate([None] * 70_000 + ["boardwalk"])
    assert [row for row, answer in enumerate(answers) if answer] == [70_000]
