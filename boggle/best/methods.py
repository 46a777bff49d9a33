"""Two ways to get from a random board to a good one.

Each is an object that does a little work whenever `step` is called, so that a search can report
its progress, stop at any time, or carry on in another process.
"""

import math
from random import Random

from boggle.best.space import Layout, Space

POOL_SIZE = 20
SWEEPS = 200  # annealing tries each move this many times
HOT, COLD = 1.2, 0.3  # temperatures, in units of one cell's share of the score


class Climb:
    """Hill climbing that keeps a pool of the best boards seen, to get past the small peaks."""

    def __init__(self, space: Space, random: Random) -> None:
        start = space.canonical(space.random_layout(random))
        self.pool = [(space.score(start), start)]  # best first
        self.tried = {start: 0}  # for each board ever in the pool, how many moves have been tried
        self.random = random
        self.first_move = {start: 0}

    def step(self, space: Space) -> bool:
        """Try more moves from the best board that has any left. Returns False when none has."""
        layout = next((one for _, one in self.pool if self.tried[one] < len(space.moves)), None)
        if layout is None:
            return False
        count = min(space.batch, len(space.moves) - self.tried[layout])
        first = self.first_move[layout] + self.tried[layout]
        self.tried[layout] += count
        for score, neighbour in space.neighbours(layout, first, count):
            if len(self.pool) < POOL_SIZE or score > self.pool[-1][0]:
                neighbour = space.canonical(neighbour)
                if neighbour not in self.tried:
                    self.tried[neighbour] = 0
                    self.first_move[neighbour] = int(self.random.random() * len(space.moves))
                    self.pool = sorted([*self.pool, (score, neighbour)], reverse=True)[:POOL_SIZE]
        return True
