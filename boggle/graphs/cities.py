"""A real map: a hundred cities of the USA, from GeoNames (geonames.org, CC BY 4.0)."""

import csv
from dataclasses import dataclass
from itertools import combinations
from math import asin, ceil, cos, radians, sin, sqrt

from boggle._system.paths import DATA
from boggle.errors import InputError
from boggle.formats.graphs.building import PlacedGraph

_CREDIT = "Cities: GeoNames (geonames.org), CC BY 4.0"
_EARTH_RADIUS = 6371  # kilometres
_NARROWING = cos(radians(38))  # a degree of longitude against one of latitude, in mid-map


class _Places(dict[str, tuple[float, float]]):
    """Positions that bring their credit to any graph that is drawn with them."""

    credit = _CREDIT


@dataclass(frozen=True)
class CityMap:
    """Two graphs on the same cities, weighted in whole kilometres, and where to draw them.

    >>> cities = load_map(3)
    >>> cities.flights["Chicago"]
    {'New York City': 1146, 'Los Angeles': 2802}
    """

    flights: dict[str, dict[str, float]]  # every two cities, as the crow flies
    roads: dict[str, dict[str, float]]  # made up: the flights between neighbouring cities
    pos: dict[str, tuple[float, float]]


def load_map(count: int = 100) -> CityMap:
    """The `count` most populous cities of the bundled map.

    >>> list(load_map(3).roads)
    ['New York City', 'Los Angeles', 'Chicago']
    """
    with (DATA / "cities.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    if not 1 <= count <= len(rows):
        raise InputError(f"the map has from 1 to {len(rows)} cities, not {count}")
    places = {r["city"]: (float(r["latitude"]), float(r["longitude"])) for r in rows[:count]}
    flights: dict[str, dict[str, float]] = {city: {} for city in places}
    for u, v in combinations(places, 2):
        # Rounding up keeps it true that no detour is shorter than the direct flight.
        flights[u][v] = flights[v][u] = ceil(great_circle(places[u], places[v]))
    roads = {u: {v: km for v, km in flights[u].items() if _is_road(flights, u, v)} for u in places}
    pos = _Places({city: (east * _NARROWING, north) for city, (north, east) in places.items()})
    return CityMap(PlacedGraph(flights, pos, _CREDIT), PlacedGraph(roads, pos, _CREDIT), pos)


def _is_road(flights: dict[str, dict[str, float]], u: str, v: str) -> bool:
    """Gabriel's rule: no third city lies in the circle that has u to v as its diameter."""
    limit = flights[u][v] ** 2
    return all(km**2 + flights[v][w] ** 2 >= limit for w, km in flights[u].items() if w != v)


def great_circle(a: tuple[float, float], b: tuple[float, float]) -> float:
    """Kilometres between two (latitude, longitude) places, by the haversine formula."""
    north_a, east_a, north_b, east_b = map(radians, (*a, *b))
    along, across = sin((north_a - north_b) / 2), sin((east_a - east_b) / 2)
    return 2 * _EARTH_RADIUS * asin(sqrt(along**2 + cos(north_a) * cos(north_b) * across**2))
