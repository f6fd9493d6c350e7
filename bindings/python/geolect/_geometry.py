"""Geometry in any coordinate system, to WGS 84 as text and back."""

from __future__ import annotations

import json
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ._cells import TEXT, joined

WGS_84 = "EPSG:4326"


def as_text(shapes: Any) -> pa.ChunkedArray:
    """A GeoSeries as WKT or GeoJSON. Without a coordinate system, it is taken to be in degrees."""
    import shapely

    shapes = shapes.where(~shapes.is_empty)
    shapes = (shapes if shapes.crs is None else shapes.to_crs(WGS_84)).to_numpy()
    if (shapely.get_type_id(shapes) > shapely.GeometryType.POINT).any():
        # shapely's WKT would round the last digit.
        return pa.chunked_array([pa.array(shapely.to_geojson(shapes), TEXT)])
    x, y = (pa.array(get(shapes), from_pandas=True) for get in (shapely.get_x, shapely.get_y))
    return pa.chunked_array([joined("POINT (", pc.cast(x, TEXT), " ", pc.cast(y, TEXT), ")")])


def is_wkb(field: pa.Field, parquet: dict[str, Any]) -> bool:
    """Whether a column is geometry, by GeoParquet's or GeoArrow's metadata or by its name."""
    storage = getattr(field.type, "storage_type", field.type)
    is_marked = field.name in parquet or _extension(field)[0] in ("geoarrow.wkb", "ogc.wkb")
    is_binary = storage in (pa.binary(), pa.large_binary(), pa.binary_view())
    return is_binary and (is_marked or field.name.lower() in ("geometry", "geom"))


def of_wkb(column: pa.ChunkedArray, field: pa.Field, parquet: dict[str, Any]) -> pa.ChunkedArray:
    """As ``as_text``, for a column that ``is_wkb``."""
    try:
        import geopandas
    except ImportError as error:
        raise ImportError(f"the column {field.name!r} is WKB, which needs geopandas") from error
    about = parquet.get(field.name) or json.loads(_extension(field)[1] or "{}")
    return as_text(geopandas.GeoSeries.from_wkb(column.to_numpy(), crs=about.get("crs")))


def _extension(field: pa.Field) -> tuple[str, bytes]:
    if isinstance(field.type, pa.ExtensionType):
        return field.type.extension_name, field.type.__arrow_ext_serialize__()
    marks = field.metadata or {}
    return (
        marks.get(b"ARROW:extension:name", b"").decode(),
        marks.get(b"ARROW:extension:metadata", b""),
    )


def with_points(given: Any, frame: Any) -> Any:
    """The frame with a point for each ``lat`` and ``lon``, in the system of the ``given`` one."""
    import geopandas

    points = geopandas.points_from_xy(frame["lon"], frame["lat"], crs=WGS_84)
    points[frame["lat"].isna().to_numpy()] = None
    return geopandas.GeoDataFrame(frame, geometry=points.to_crs(given.crs or WGS_84))


def with_shapes(given: Any, frame: Any) -> Any:
    """The frame with the geometry of the ``given`` one, row by row."""
    import geopandas

    return geopandas.GeoDataFrame(frame, geometry=given.geometry.array.copy())
