"""The expected answers are the command's. ``GEOLECT`` names it, unless it is on the path."""

import csv
import io
import json
import os
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pytest

import geolect

DATA = Path(__file__).parents[3] / "examples" / "data"
POSTS = DATA / "posts.csv"
PHOTOS = DATA / "photos.csv"

Rows = list[dict[str, Any]]


def command(*arguments: object) -> bytes:
    line = [os.environ.get("GEOLECT", "geolect"), *map(str, arguments)]
    return subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout


def trained(*arguments: object) -> bytes:
    return command("train", *arguments, "-o", "-")


def train_plainly(posts: Any) -> geolect.GridModel:
    """As ``plain_model`` is trained, which is quick even in an unoptimised build."""
    return geolect.train(posts, atlas=False, method=geolect.Bigram(alpha=0.5, diameter=1))


def command_rows(*arguments: object) -> Rows:
    return [json.loads(line) for line in command(*arguments, "--format", "jsonl").splitlines()]


def file_rows(path: Path) -> Rows:
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))))


def assert_same_rows(actual: Iterable[Mapping[str, Any]], expected: Rows) -> None:
    """The command rounds to a metre, and writes every id as text."""
    assert expected
    for row, known in zip(actual, expected, strict=True):
        assert list(row) == list(known)
        for name, value in row.items():
            found = None if value != value else str(value) if name == "id" else value
            assert found == pytest.approx(known[name], abs=6e-6 if name in ("lat", "lon") else 6e-4)


def without_ids(rows: Rows) -> Rows:
    """The command's rows, as the answers for a column."""
    return [{name: value for name, value in row.items() if name != "id"} for row in rows]


def assert_same_counts(actual: Rows, expected: Rows) -> None:
    """The command rounds posts to a tenth."""
    assert_same_rows((row | {"posts": round(row["posts"], 1)} for row in actual), expected)


@pytest.fixture
def areas(tmp_path: Path) -> Path:
    """Two halves of the sample's region, and a row that is no area."""
    path = tmp_path / "areas.csv"
    path.write_text(
        "name,code,wkt\n"
        'South,S,"POLYGON ((-74.3 40.4, -73.6 40.4, -73.6 40.7, -74.3 40.7, -74.3 40.4))"\n'
        "A point,P,POINT (-74 40.7)\n"
        'North,N,"POLYGON ((-74.3 40.7, -73.6 40.7, -73.6 41, -74.3 41, -74.3 40.7))"\n'
    )
    return path


@pytest.fixture(scope="session")
def city(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("models") / "city.geolect"
    command("train", POSTS, "-o", path)
    return path


@pytest.fixture(scope="session")
def model(city: Path) -> geolect.GridModel:
    return geolect.GridModel.load(city)


@pytest.fixture(scope="session")
def plain_model() -> bytes:
    return trained(POSTS, "--no-atlas", "--method=bigram", "--alpha=0.5", "--diameter=1")


@pytest.fixture(scope="session")
def mined(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("models") / "names.geolect"
    command("mine", PHOTOS, "--hierarchy", DATA / "hierarchy.csv", "-o", path)
    return path


@pytest.fixture(scope="session")
def names(mined: Path) -> geolect.TagTranslator:
    return geolect.TagTranslator.load(mined)
