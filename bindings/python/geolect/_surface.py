"""A value for each cell of a map."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._errors import ArgumentError
from ._input import Bounds
from ._value import Value


@dataclass(frozen=True)
class Region:
    """The smallest area that holds a share of the probability. ``shapely.geometry.shape`` takes it.

    Attributes:
        probability: The sum of its cells' values.
        area_km2: Its area.
        cells: Their numbers, the densest first.
        outline: The coordinates of a GeoJSON MultiPolygon.
    """

    probability: float
    area_km2: float
    cells: list[int] = field(repr=False)
    outline: list[list[list[tuple[float, float]]]] = field(repr=False)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "MultiPolygon", "coordinates": self.outline}


class Surface(Value[_native.Surface]):
    """A value for each cell, from ``GridModel.posterior`` or ``Surface.grid``.

    A notebook draws it, and ``geopandas.GeoDataFrame.from_features`` takes its cells.
    """

    _draw: Callable[[], bytes] | None = None

    @classmethod
    def grid(cls, bounds: Bounds, values: Iterable[Iterable[float]]) -> Surface:
        """Your own values over west, south, east, north, in rows from the north-west corner."""
        bounds, rows = tuple(bounds), [list(row) for row in values]
        if len({len(row) for row in rows}) != 1:
            raise ArgumentError("invalid values: they must be rows of one length")
        flat = [value for row in rows for value in row]
        native = _native.Surface.grid(bounds, len(rows), len(rows[0]), flat)
        return cls._of(native, cls.grid, bounds, rows)

    @property
    def values(self) -> list[float]:
        """The values, in the order of the cells. Cells differ in size, so colour by density."""
        return self._native.values()

    def normalized(self) -> Surface:
        """The same surface, scaled to sum to 1."""
        return self._of(self._native.normalized(), Surface.normalized, self)

    def region(self, level: float = 0.9) -> Region:
        """The smallest area of whole cells that holds the share ``level`` of the probability.

        A posterior's takes as much more as it needed to hold that share of held-out posts.
        """
        return Region(*self._native.region(level))

    def probability_in_box(self, bounds: Bounds) -> float:
        """The probability within west, south, east, north."""
        return self._native.probability_in_box(tuple(bounds))

    def probability_in_circle(self, lat: float, lon: float, radius_km: float) -> float:
        """The probability within a great-circle distance of a position."""
        return self._native.probability_in_circle(lat, lon, radius_km)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return dict(json.loads(self.to_geojson()))

    def to_geojson(self) -> str:
        """A FeatureCollection of the cells."""
        return self._native.to_geojson()

    def to_svg(self) -> str:
        """A picture with a legend. A posterior's also has its regions, and the cells' words."""
        return self._native.to_svg() if self._draw is None else self._draw().decode()

    def __repr__(self) -> str:
        values = self.values
        return f"<Surface cells={len(values)}, sum={sum(values):.4g}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


class GeoSmoother(Value[_native.Smoother]):
    """Shares each cell's value with its neighbours. Get one from ``kernel`` or ``rings``."""

    @classmethod
    def kernel(cls, bandwidth_km: float) -> GeoSmoother:
        """A Gaussian blur, for any cells. It keeps the total."""
        return cls._of(_native.Smoother.kernel(bandwidth_km), cls.kernel, bandwidth_km)

    @classmethod
    def rings(cls, alpha: float, diameter: int) -> GeoSmoother:
        """The function Θ of Doran, Gokhale and Dagnino (2014), for a grid. It changes the total.

        Args:
            alpha: The weight of a cell's neighbours, from 0 to 1.
            diameter: The number of rings of neighbours.
        """
        return cls._of(_native.Smoother.rings(alpha, diameter), cls.rings, alpha, diameter)

    def __repr__(self) -> str:
        call, arguments = self.__reduce__()
        return f"GeoSmoother.{call.__name__}({', '.join(map(repr, arguments))})"

    def smooth(self, surface: Surface) -> Surface:
        """A new surface over the same cells."""
        if not isinstance(surface, Surface):
            raise TypeError(f"surface must be a Surface, not {type(surface).__name__}")
        return Surface._of(self._native.smooth(surface._native), GeoSmoother.smooth, self, surface)
