"""Two ways to get from a random board to a good one.

A run does a little work whenever `step` is called, so that a search can report its progress, stop
at any time, or carry on in another process.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random

from boggle.best.space import Layout, Scored, Space, pick

POOL_SIZE = 20
SWEEPS = 100  # annealing tries each move this many times, on average
HOT, COLD = 0.6, 0.12  # the first and last temperatures, in units of a cell's share of the score


class Run(ABC):
    """One attempt, from one random start. `best` is always in canonical form."""

    def __init__(self, space: Space, random: Random) -> None:
        score, layout = space.random_start(random)
        self.best = (score, space.canonical(layout))
        self.random = random
        self.scored = 0
        self.finished = False

    @abstractmethod
    def step(self, space: Space) -> None: ...

    def look(self, space: Space, layout: Layout, moves: Iterable[int]) -> list[Scored]:
        """Score the boards that these moves lead to."""
        neighbours = space.neighbours(layout, moves)
        self.scored += len(neighbours)
        return space.score(neighbours)


class Climb(Run):
    """Hill climbing that keeps a pool of the best boards seen, to get past the small peaks."""

    def __init__(self, space: Space, random: Random) -> None:
        super().__init__(space, random)
        self.pool = [self.best]  # best first
        self.untried = {self.best[1]: self.all_moves(space)}  # for each board ever in the pool

    def step(self, space: Space) -> None:
        """Try a few more moves from the best board in the pool that has any left."""
        layout = next(one for _, one in self.pool if self.untried[one])
        moves = self.untried[layout]
        self.untried[layout] = moves[space.batch :]
        for score, neighbour in self.look(space, layout, moves[: space.batch]):
            if len(self.pool) < POOL_SIZE or score > self.pool[-1][0]:
                self.admit(space, score, space.canonical(neighbour))
        self.best = self.pool[0]
        self.finished = not any(self.untried[one] for _, one in self.pool)

    def admit(self, space: Space, score: int, layout: Layout) -> None:
        """Put a board in the pool, unless it has been there before. The worst makes way."""
        if layout not in self.untried:
            self.untried[layout] = self.all_moves(space)
            self.pool = sorted([*self.pool, (score, layout)], reverse=True)[:POOL_SIZE]

    def all_moves(self, space: Space) -> range:
        """Once round the moves, from a random one, so that no cell is always tried first."""
        first = pick(self.random, space.moves)
        return range(first, first + space.moves)


class Anneal(Run):
    """Simulated annealing: a walk that may go downhill, but ever less often as it cools."""

    def __init__(self, space: Space, random: Random) -> None:
        super().__init__(space, random)
        self.here = self.best
        self.tries = 0

    def step(self, space: Space) -> None:
        """Try a few random moves, and make the first that is accepted."""
        score, layout = self.here
        heat = HOT * (COLD / HOT) ** (self.tries / (SWEEPS * space.moves))
        temperature = heat * max(score, 1) / space.cells
        moves = [pick(self.random, space.moves) for _ in range(max(space.batch // 4, 1))]
        for new_score, neighbour in self.look(space, layout, moves):
            loss = score - new_score
            if loss <= 0 or self.random.random() < math.exp(-loss / temperature):
                self.here = (new_score, neighbour)
                break
        if self.here[0] > self.best[0]:
            self.best = (self.here[0], space.canonical(self.here[1]))
        self.tries += len(moves)
        self.finished = self.tries >= SWEEPS * space.moves
