"""The same rows give the same bytes as the command's, in whatever form they come."""

import logging
from typing import Any

import pyarrow as pa
import pyarrow.csv
import pytest
from conftest import DATA, POSTS, file_rows, train_plainly, trained

import geolect

PLACES = DATA / "places.geojson"


def test_a_file_with_a_gazetteer_and_the_atlas() -> None:
    model = geolect.train(str(POSTS), gazetteer=PLACES)
    assert model.to_bytes() == trained(POSTS, "--gazetteer", PLACES)


def test_arrow_and_plain_tables(plain_model: bytes) -> None:
    table = pyarrow.csv.read_csv(POSTS)
    nested = pa.table(
        {
            "full_text": table["text"],
            "user": [{"screen_name": name} for name in table["author"].to_pylist()],
            "lon_lat": [[row["lon"], row["lat"]] for row in table.to_pylist()],
        }
    )
    for posts in (table, table.to_reader(), file_rows(POSTS), nested, nested.to_pylist(), [POSTS]):
        assert train_plainly(posts).to_bytes() == plain_model


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"cells": 9, "min_authors": 3, "threads": 1}, "--cells=9 --min-authors=3"),
        ({"bounds": (-74.1, 40.7, -73.9, 40.9)}, "--bounds=-74.1,40.7,-73.9,40.9"),
        ({"max_size": 25000, "keep_rare_mentions": True}, "--max-size=25000 --keep-rare-mentions"),
        ({"author_column": "id", "anonymous": True}, "--author-column=id --anonymous"),
        ({"method": "bigram"}, "--method=bigram"),
        (
            {"method": geolect.Bigram(grid=3, alpha=0.2, diameter=2, stopwords=1, misc=False)},
            "--method=bigram --grid=3 --alpha=0.2 --diameter=2 --stopwords=1 --no-misc",
        ),
        (
            {"method": geolect.Bigram(language_model="interpolated", lambda_=0.3, keep_links=True)},
            "--method=bigram --language-model=interpolated --lambda=0.3 --keep-links",
        ),
    ],
)
def test_options_are_the_commands(options: dict[str, Any], flags: str) -> None:
    model = geolect.train(POSTS, atlas=False, **options)
    assert model.to_bytes() == trained(POSTS, "--no-atlas", *flags.split())


def test_gazetteers_alone_make_a_model() -> None:
    ash = [
        {"name": "Ashby Quay", "lat": 51, "lon": 1, "alternate_names": ['Tarn "Vex" Wharf', None]}
    ]
    elm = {"name": ["Elmstead Halt"], "wkt": ["POINT (1.1 51.1)"]}
    model = geolect.train(gazetteer=[ash, elm], atlas=False)
    answers = model.locate(["meet me at Tarn Vex Wharf", "waiting at Elmstead Halt"])
    assert [answer.place for answer in answers] == ["Ashby Quay", "Elmstead Halt"]
    with pytest.warns(geolect.UnusedRowsWarning, match="too few"):
        geolect.train([{"text": "a", "lat": 51, "lon": 1, "user": "a"}], gazetteer=ash, atlas=False)


def test_skipped_rows_are_counted(plain_model: bytes, caplog: pytest.LogCaptureFixture) -> None:
    posts = [{"text": "nowhere", "lat": float("nan")}, *file_rows(POSTS)]
    with (
        caplog.at_level(logging.INFO, "geolect"),
        pytest.warns(
            geolect.UnusedRowsWarning, match=r"1 without a position \(first at row 1"
        ) as seen,
    ):
        assert train_plainly(posts).to_bytes() == plain_model
    assert seen[0].filename.endswith("conftest.py")
    assert f"posts: {len(posts)} rows read" in caplog.text
