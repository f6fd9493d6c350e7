"""Geometry in any coordinate system, to WGS 84 as text and back."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ._cells import TEXT, joined, printed
from ._errors import InputError
from ._text import is_missing

WGS_84 = "EPSG:4326"
# The byte order, the kind of shape, and a count or a coordinate.
WKB_HEADER_BYTES = 9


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


def metadata(field: pa.Field, parquet: dict[str, Any]) -> dict[str, Any] | None:
    """What GeoParquet or GeoArrow says of a column of WKB, or None for any other column."""
    about: dict[str, Any] = parquet.get("columns", {}).get(field.name, {})
    if about.get("encoding") == "WKB":
        return about
    extension, marks = _extension(field)
    return json.loads(marks or "{}") if extension in ("geoarrow.wkb", "ogc.wkb") else None


def is_shape(cell: Any) -> bool:
    """Whether it is a geometry of shapely's or of GeoJSON, or starts as one in WKB does."""
    if isinstance(cell, Mapping):
        return "type" in cell and "coordinates" in cell
    if not isinstance(cell, bytes | bytearray | memoryview):
        return hasattr(cell, "geom_type")
    if len(cell) < WKB_HEADER_BYTES or cell[0] > 1:
        return False
    # PostGIS marks heights and an SRID in the highest bits, and ISO in the thousands.
    kind = int.from_bytes(cell[1:5], "little" if cell[0] else "big") & 0x0FFF_FFFF
    return kind < 4000 and 1 <= kind % 1000 <= 17


def of_objects(name: str, column: Any, crs: Any) -> pa.ChunkedArray:
    """As ``as_text``, for a column whose cells are ``is_shape``."""
    cells = column.to_pylist() if isinstance(column, pa.ChunkedArray) else list(column)
    cells = [None if is_missing(cell) else cell for cell in cells]
    if any(isinstance(cell, Mapping) for cell in cells):
        return printed(name, cells)
    try:
        import geopandas
        import shapely
    except ImportError as error:
        raise ImportError(f"{name} holds WKB or shapes, which need geopandas") from error
    try:
        if not shapely.is_geometry(next((cell for cell in cells if cell is not None), None)):
            cells = shapely.from_wkb([None if cell is None else bytes(cell) for cell in cells])
        systems = set(shapely.get_srid(cells)) - {-1, 0}
    except (shapely.errors.ShapelyError, TypeError, NotImplementedError) as error:
        raise InputError(f"{name}: its geometry cannot be read: {error}") from None
    if len(systems) > 1:
        raise InputError(f"{name}: its shapes differ in their coordinate system (SRID)")
    return as_text(geopandas.GeoSeries(cells, crs=crs or next(map(int, systems), None)))


def _extension(field: pa.Field) -> tuple[str, bytes]:
    if hasattr(field.type, "__arrow_ext_serialize__"):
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
