"""Posteriors, regions and smoothing."""

import json
import pickle
from pathlib import Path

import pytest
from conftest import command

import geolect
from geolect import GeoSmoother, GridModel, Surface

TEXT = "walking over the bridge for pizza"
PEAK = Surface.grid((-74.02, 40.70, -73.96, 40.76), [[0, 0, 0], [0, 1, 0], [0, 0, 0]])


def test_a_posterior_is_the_commands_map(model: GridModel, city: Path) -> None:
    drawn = json.loads(command("map", city, "--text", TEXT, "--format=geojson", "-o", "-"))
    facts = [feature["properties"] for feature in drawn["features"]]
    surface = model.posterior(TEXT)
    cells = [it["probability"] for it in facts if it["kind"] == "cell"]
    assert surface.values == pytest.approx(cells)
    regions = {it["region"]: it["area_km2"] for it in facts if it["kind"] == "region"}
    assert regions == pytest.approx({it: surface.region(it / 100).area_km2 for it in (50, 90)})


def test_probability_is_where_the_words_are_used(model: GridModel) -> None:
    coney_island = (-74.02, 40.55, -73.94, 40.60)
    assert model.posterior("boardwalk").probability_in_box(coney_island) > 0.5
    assert model.posterior("boardwalk").probability_in_circle(40.574, -73.979, 3) > 0.5
    assert model.prior().probability_in_box(coney_island) < 0.2


def test_rings_are_the_papers_function() -> None:
    # With alpha 0.5, the peak keeps a half, and each of 8 neighbours gets an eighth of the rest.
    assert GeoSmoother.rings(0.5, 1).smooth(PEAK).values[3:6] == [0.0625, 0.5, 0.0625]


def test_a_blur_keeps_the_total_and_pickles(model: GridModel) -> None:
    sharp = model.posterior(TEXT)
    blurred = pickle.loads(pickle.dumps(GeoSmoother.kernel(2).smooth(sharp)))
    assert sum(blurred.values) == pytest.approx(1)
    assert max(blurred.values) < max(sharp.values)
    assert pickle.loads(pickle.dumps(PEAK.normalized())).values == PEAK.values


def test_bad_values_are_refused(model: GridModel) -> None:
    with pytest.raises(geolect.ArgumentError, match="rings need a grid"):
        GeoSmoother.rings(0.5, 1).smooth(model.prior())
    with pytest.raises(geolect.ArgumentError, match="rows of one length"):
        Surface.grid((0, 0, 1, 1), [[1, 2], [3]])
    with pytest.raises(geolect.ArgumentError, match="level"):
        PEAK.region(90)
