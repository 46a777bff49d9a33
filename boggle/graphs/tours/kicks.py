"""Iterated local search: kick the tour, repair it with 2-opt, and keep it unless it got longer."""

from heapq import nsmallest
from random import Random

from boggle.graphs.inputs import completed
from boggle.graphs.tours.distances import distance_matrix
from boggle.graphs.tours.heuristics import nearest_neighbour_tour
from boggle.graphs.types import Graph, V

_NEAR = 10  # a good tour seldom joins a city to any but its nearest few
_STRETCH = 30  # the longest stretch that a kick moves, so that the repair stays local


def kicked_tour(graph: Graph[V], kicks: int = 5000, seed: int = 0) -> list[V]:
    """The best tour found in so many kicks. O(V²) to set up, and about O(V) a kick.

    >>> from boggle.graphs import load_map, tour_length
    >>> flights = load_map(20).flights
    >>> tour_length(flights, nearest_neighbour_tour(flights))
    14422
    >>> tour_length(flights, kicked_tour(flights, kicks=100))
    12732
    """
    graph = completed(graph, directed=False, weights=True)
    start = nearest_neighbour_tour(graph)
    if len(graph) < 4:
        return start  # three cities have only one round trip
    number = {city: i for i, city in enumerate(graph)}
    ring = _Ring(distance_matrix(graph), [number[city] for city in start])
    ring.repair(list(ring.order))
    random = Random(seed)
    for _ in range(kicks):
        before = ring.order[:], ring.place[:], ring.change
        ring.repair(ring.kick(random))  # step: kick
        if ring.change > before[2]:
            ring.order, ring.place, ring.change = before  # step: undo
    cities, home = list(graph), ring.place[0]
    return [cities[i] for i in ring.order[home:] + ring.order[:home]]


class _Ring:
    """A tour of cities 0 to n - 1 that knows each city's place, and how its length has changed."""

    def __init__(self, distance: list[list[float]], order: list[int]) -> None:
        self.distance = distance
        self.order = order
        self.place = sorted(range(len(order)), key=order.__getitem__)
        self.change: float = 0
        self.near = [
            nsmallest(_NEAR, (v for v in order if v != u), key=row.__getitem__)
            for u, row in enumerate(distance)
        ]

    def kick(self, random: Random) -> list[int]:
        """Swap two stretches that follow each other. Returns the cities at the cuts."""
        n = len(self.order)
        longest = min(_STRETCH, (n - 2) // 2)
        # Only random() is promised to give the same numbers in every version of Python.
        i = int(random.random() * n)
        j = i + 1 + int(random.random() * longest)
        k = j + 1 + int(random.random() * longest)
        a, b, c, d, e, f = (self.order[p % n] for p in (i, i + 1, j, j + 1, k, k + 1))
        stretches = [self.order[p % n] for p in (*range(j + 1, k + 1), *range(i + 1, j + 1))]
        for p, city in enumerate(stretches, start=i + 1):
            self.order[p % n], self.place[city] = city, p % n
        way = self.distance
        self.change += way[a][d] + way[e][b] + way[c][f] - way[a][b] - way[c][d] - way[e][f]
        return [a, b, c, d, e, f]

    def repair(self, stack: list[int]) -> None:
        """Apply 2-opt around these cities, and then around every city that a move touches."""
        while stack:
            stack.extend(self._shorten_at(stack.pop()))

    def _shorten_at(self, a: int) -> tuple[int, ...]:
        """Swap edges a-b and c-d for a-c and b-d if that is shorter. Returns the cities touched."""
        order, place, way, n = self.order, self.place, self.distance, len(self.order)
        for step in (1, -1):
            b = order[(place[a] + step) % n]
            for c in self.near[a]:
                if way[a][c] >= way[a][b]:
                    break
                d = order[(place[c] + step) % n]
                old, new = way[a][b] + way[c][d], way[a][c] + way[b][d]
                if new < old:
                    self._reverse(*((place[b], place[c]) if step == 1 else (place[c], place[b])))
                    self.change += new - old
                    return a, b, c, d
        return ()

    def _reverse(self, i: int, j: int) -> None:
        """Reverse the places from i to j, or the rest if that is quicker: the ring is the same."""
        order, place, n = self.order, self.place, len(self.order)
        if (j - i) % n > n // 2:
            i, j = (j + 1) % n, (i - 1) % n
        for _ in range(((j - i) % n + 1) // 2):
            order[i], order[j] = order[j], order[i]
            place[order[i]], place[order[j]] = i, j
            i, j = (i + 1) % n, (j - 1) % n
