"""pandas, GeoPandas and Polars, which are optional."""

import io
import math
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest
from conftest import (
    DATA,
    POSTS,
    assert_same_counts,
    assert_same_rows,
    command_rows,
    train_plainly,
    trained,
    without_ids,
)

import geolect
from geolect import GridModel, TagTranslator

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
gpd = pytest.importorskip("geopandas")
shapely = pytest.importorskip("shapely")

UTM = "EPSG:32618"


@pytest.fixture
def posts() -> Any:
    frame = pyarrow.csv.read_csv(POSTS).to_pandas()
    return frame.set_axis([f"post {number // 2}" for number in frame.index])


@pytest.fixture
def layer(posts: Any) -> Any:
    points = gpd.points_from_xy(posts["lon"], posts["lat"], crs=4326)
    return gpd.GeoDataFrame(posts.drop(columns=["lat", "lon"]), geometry=points)


def test_each_frame_trains_the_commands_model(posts: Any, layer: Any, plain_model: bytes) -> None:
    stale = layer.assign(lat=1.0, lon=2.0).rename_geometry("shape")
    odd = posts.set_index("author").assign(unused=[object()] * len(posts))
    for frame in (posts, odd, layer, stale, pl.read_csv(POSTS), pl.scan_csv(POSTS)):
        assert train_plainly(frame).to_bytes() == plain_model


def test_a_coordinate_system_is_honoured(layer: Any) -> None:
    parquet = io.BytesIO()
    projected = layer.to_crs(UTM)
    projected.to_parquet(parquet)
    expected = train_plainly(layer).info()["bounds"]
    for table in (projected, pyarrow.parquet.read_table(parquet), projected.to_arrow()):
        assert train_plainly(table).info()["bounds"] == pytest.approx(expected, abs=1e-7)
    with pytest.raises(geolect.InputError, match="WGS 84"):
        geolect.train(projected.set_crs(None, allow_override=True))


def test_a_layer_of_streets_and_areas_is_a_gazetteer() -> None:
    model = geolect.train(gazetteer=gpd.read_file(DATA / "places.geojson"), atlas=False)
    assert model.to_bytes() == trained("--gazetteer", DATA / "places.geojson", "--no-atlas")


@pytest.mark.parametrize("kind", [object, "string", "category", pd.ArrowDtype(pa.string())])
def test_pandas_keeps_its_index(model: GridModel, city: Path, posts: Any, kind: Any) -> None:
    answers = model.locate(posts["text"].astype(kind))
    assert answers.index.equals(posts.index)
    assert_same_rows(answers.to_dict("records"), without_ids(command_rows("locate", city, POSTS)))


def test_polars_gets_polars(model: GridModel, city: Path) -> None:
    expected = command_rows("locate", city, POSTS)
    texts = pl.read_csv(POSTS)["text"]
    for column in (texts, texts.cast(pl.Categorical)):
        assert_same_rows(model.locate(column).to_dicts(), without_ids(expected))
    assert_same_rows(model.locate(pl.read_csv(POSTS)).to_dicts(), expected)
    assert_same_rows(model.locate(pl.scan_csv(POSTS)).collect().to_dicts(), expected)


def test_a_layer_gets_points_in_its_own_system(model: GridModel, layer: Any) -> None:
    answers = model.locate(layer.to_crs(UTM))
    assert answers.crs == UTM
    assert answers.index.equals(layer.index)
    assert list(answers.geometry.isna()) == list(answers["status"] != "ok")
    assert list(answers.to_crs(4326).geometry.y) == pytest.approx(list(answers["lat"]), nan_ok=True)


def test_the_index_is_repeated_for_each_place() -> None:
    world = GridModel.world()
    texts = pd.Series(["Flying from London to Tokyo", None, "Rain in Oslo"], index=list("abc"))
    places = world.places(texts)
    assert list(places["country"].items()) == [("a", "GB"), ("a", "JP"), ("c", "NO")]
    assert world.places(texts[1:2]).shape == (0, 12)
    assert world.places(pl.from_pandas(texts))["id"].to_list() == [1, 1, 3]
    assert pd.api.types.is_integer_dtype(world.locate(texts)["geonames_id"])

    points = gpd.points_from_xy([0] * 3, [0] * 3, crs=3857)
    layer = world.places(gpd.GeoDataFrame({"text": texts}, geometry=points))
    assert list(layer.to_crs(4326).geometry.y) == pytest.approx(list(places["lat"]))


def test_missing_values_of_each_library_get_no_answer(model: GridModel) -> None:
    for texts in (
        pd.Series([None, math.nan, pd.NA, ""], dtype=object),
        pd.Series([math.nan] * 4),
        pd.Series([None, "", None, None], dtype="string"),
        pl.Series([None, "", None, None]),
        pl.Series([None] * 4),
    ):
        assert list(model.locate(texts)["status"]) == ["no_evidence"] * 4
    assert model.locate(pd.NA).status == "no_evidence"
    assert model.locate(pd.Series([], dtype=object)).shape == (0, 11)
    with pytest.raises(TypeError, match="row 1: a text must be a string, not int"):
        model.locate(pd.Series([1, 2]))


def test_a_map_is_translated_by_its_geometry(names: TagTranslator, mined: Path) -> None:
    expected = command_rows("translate", mined, DATA / "map.geojson", "--to=en")
    places = gpd.read_file(DATA / "map.geojson").to_crs(3857).set_axis(list("abcdefg"))
    answers = names.translate(places, to="en")
    assert answers.geometry.equals(places.geometry)
    assert_same_rows(answers.drop(columns="geometry").to_dict("records"), expected)
    assert names.translate(places["name"], to="en").loc["b", "translation"] == "Shifen Station"


@pytest.mark.filterwarnings("ignore:(?s).*without a line or polygon")
def test_counts_come_back_on_their_areas(
    model: GridModel, city: Path, posts: Any, areas: Path
) -> None:
    expected = command_rows("count", city, POSTS, "--areas", areas)
    table = pd.read_csv(areas, index_col="code")
    shapes = gpd.GeoSeries.from_wkt(table.pop("wkt"), crs=4326).to_crs(3857)
    counts = model.count(posts["text"], gpd.GeoDataFrame(table, geometry=shapes))
    assert counts.geometry.equals(shapes[["S", "N"]])
    assert_same_counts(counts.drop(columns="geometry").to_dict("records"), expected)
    assert_same_counts(model.count(posts["text"], areas).to_dict("records"), expected)


def test_a_surface_and_its_region_are_shapes(model: GridModel) -> None:
    surface = model.posterior("boardwalk")
    cells = gpd.GeoDataFrame.from_features(surface, crs=4326)
    assert list(cells["value"]) == surface.values
    region = shapely.geometry.shape(surface.region())
    assert region.contains(gpd.points_from_xy([-73.979], [40.574])[0])


def test_answers_join_a_table_that_has_an_id(model: GridModel, names: TagTranslator) -> None:
    posts = pd.DataFrame({"id": [7, 8], "text": ["boardwalk", "十分車站"]})
    assert list(posts.join(model.locate(posts.text))["status"]) == ["ok", "no_evidence"]
    joined = posts.join(names.translate(posts.text, to="en"))
    assert joined.loc[1, ["id", "translation"]].to_list() == [8, "Shifen Station"]


def test_answers_can_be_assigned_to(model: GridModel, names: TagTranslator) -> None:
    texts = pd.Series(["Statue of Liberty in Hoboken"] * 2)
    for frame in (model.locate(texts), model.places(texts), names.translate(texts, to="en")):
        for column in range(frame.shape[1]):
            frame.iloc[0, column] = frame.iloc[1, column]
        frame.index.name = "row"
    assert texts.index.name is None


@pytest.mark.parametrize("long", [2**62 + 1, 2**64 - 1, 10**30 + 1])
@pytest.mark.parametrize("missing", [None, math.nan, pd.NA])
def test_a_long_id_stays_exact_beside_a_missing_one(long: int, missing: Any) -> None:
    world, ids = GridModel.world(), [long, missing]
    columns = [ids, pd.Series(ids, dtype=object), pd.Series(ids, dtype=object).astype("category")]
    columns += [pd.array([long, None], dtype="UInt64")] if long < 2**64 else []
    for column in columns:
        assert world.locate({"id": column, "text": ["a", "b"]})["id"] == [str(long), None]


def test_an_id_that_pandas_made_a_float_is_a_whole_number(model: GridModel) -> None:
    posts = pd.read_csv(io.StringIO("id,text\n123456789012345,a\n,b\n"))
    assert model.locate(posts)["id"][0] == "123456789012345"


@pytest.mark.parametrize("heading", ["geometry", "wkb_geometry", "shape"])
def test_geometry_is_read_from_any_table(names: TagTranslator, heading: str) -> None:
    point = shapely.Point(121.5, 25.25)
    projected = shapely.set_srid(gpd.GeoSeries([point], crs=4326).to_crs(3857)[0], 3857)
    ewkb = shapely.to_wkb(projected, include_srid=True)
    for shape in (point.wkb, ewkb, point, point.buffer(1e-7).__geo_interface__):
        columns = {"name": ["a", "b"], heading: [None, shape]}
        kinds = [dict, pd.DataFrame, *([pl.DataFrame, pa.table] * isinstance(shape, bytes))]
        for kind in kinds:
            answers = pa.table(names.translate(kind(columns), to="en"))
            assert answers["lat"].to_pylist() == [None, 25.25]
    with pytest.raises(geolect.InputError, match="geometry cannot be read"):
        names.translate({"name": ["a"], heading: [point.wkb[:12]]}, to="en")


def test_an_unused_column_of_any_type_does_no_harm(model: GridModel) -> None:
    loop: dict[Any, Any] = {(1, 2): "\ud83d", "set": {1}}
    loop["self"] = loop
    odd = [[loop, 5], [{}, {}], [b"\xff", b""], [1j, 2j], [[1, "a"], object()], [2**200, None]]
    tables = [pd.DataFrame({"text": ["boardwalk", ""], "odd": cells}) for cells in odd]
    for column in (
        pl.Series([object(), object()], dtype=pl.Object),
        pl.Series([1, 2], dtype=pl.Int128),
        pl.Series([{"a": [1]}, None]),
    ):
        tables.append(pl.DataFrame({"text": ["boardwalk", ""], "odd": column}))
    tables.append(pa.table({"text": ["boardwalk", ""], "odd": pa.array([{}, {}], pa.struct([]))}))
    for table in tables:
        assert pa.table(model.locate(table))["status"].to_pylist() == ["ok", "no_evidence"]


def test_dots_lead_into_nested_columns(model: GridModel) -> None:
    columns = {"post": [None, {"body": {"words": "boardwalk"}}]}
    for kind in (dict, pd.DataFrame, pl.DataFrame, pa.table):
        answers = pa.table(model.locate(kind(columns), text_column="post.body.words"))
        assert answers["status"].to_pylist() == ["no_evidence", "ok"]
