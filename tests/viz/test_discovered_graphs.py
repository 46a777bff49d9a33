"""A graph that exists only as a function, against what that function returned."""

import random
from collections import deque
from heapq import heappop, heappush

import pytest

from boggle.viz import step_through


def search(start, neighbours):
    steps, todo = {start: 0}, deque([start])
    while todo:
        state = todo.popleft()
        for after in neighbours(state):
            if after not in steps:
                steps[after] = steps[state] + 1
                todo.append(after)
    return steps


def owners(player, step, kind):
    return {part.owner for part, _ in player.drawings[0].at(step) if part.kind == kind}


@pytest.mark.parametrize("seed", range(4))
def test_the_graph_grows_as_the_function_answers(seed):
    factor = random.Random(seed).randrange(2, 6)

    def turns(n):
        return [(n + 1) % 7, (n * factor + 2) % 7]

    def edges(states):
        return {(u, v) for u in states for v in turns(u) if u != v}

    player, order = step_through(search, 0, turns), list(search(0, turns))
    assert {(u, v) for u, row in player.graph.items() for v in row} == edges(order)
    stages = [edges(order[:n]) for n in range(len(order) + 1)]
    drawn = [owners(player, step, "edge") for step in range(len(player.steps))]
    assert set(map(frozenset, drawn)) == set(map(frozenset, stages))
    assert list(map(len, drawn)) == sorted(map(len, drawn))
    for step, each in enumerate(drawn):
        assert owners(player, step, "vertex") == {0}.union(*each)


def test_the_other_variables_get_their_roles():
    def changes(word):
        for other in "cat", "cot", "cog", "cut", "dog":
            if sum(a != b for a, b in zip(word, other, strict=True)) == 1:
                yield other

    player = step_through(search, "cat", changes)
    assert player.roles.items() >= {"graph": "changes()", "frontier": "todo"}.items()
    assert dict(player.to_networkx().nodes(data="dist")) == search("cat", changes)
    assert step_through(search, "cat", changes, roles=player.roles).roles == player.roles
    assert step_through(search, "cat", changes, roles={"graph": None}).graph is None


def cheapest(goal):
    def moves(a, b):
        return [((a + 1, b), 5), ((a, b + 1), 2), ((a + 1, b), 3)]

    todo = [(0, (0, 0))]
    while True:
        cost, state = heappop(todo)
        if state == goal:
            return cost
        for after, price in moves(*state):
            heappush(todo, (cost + price, after))


def test_a_state_may_be_several_arguments_and_come_with_a_cost():
    assert step_through(cheapest, (1, 1)).graph[0, 0] == {(1, 0): 3, (0, 1): 2}


def divisors(n):
    return [d for d in range(1, n) if n % d == 0]


def perfect(numbers):
    return [n for n in numbers if sum(divisors(n)) == n]


def count_letters(board):
    def around(r, c):
        return [(r, 1 - c), (1 - r, c)]

    seen, todo = {}, [(0, 0)]
    while todo:
        r, c = todo.pop()
        if (r, c) not in seen:
            seen[r, c] = board[r][c]
            todo += around(r, c)
    return seen


def test_a_function_that_is_not_followed_is_no_graph_and_a_board_stays_one():
    assert step_through(perfect, [12, 6, 4, 28]).graph is None
    assert step_through(count_letters, [["a", "b"], ["c", "d"]]).graph is None
