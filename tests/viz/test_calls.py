"""The tree of calls, against what the programs themselves note of their calls."""

import random
import sys
from collections import Counter
from functools import cache, lru_cache, wraps
from itertools import combinations

import pytest

from boggle.errors import InputError
from boggle.viz import step_through
from boggle.viz.shapes.labelling import overlap


def nodes(player, step=-1):
    """What the last drawing shows of each call, by its place in the tree."""
    found = {}
    for part, look in player.drawings[-1].at(step):
        node = found.setdefault(part.owner, {}) if part.kind != "edge" else {}
        if part.kind == "vertex":
            node.update(look=look, box=part.shape)
        elif part.kind != "edge":
            node[part.kind] = part.shape.text
    return found


def nested(player, step=-1, place=(0,)):
    found = nodes(player, step)
    below = sorted(v for v in found if v[:-1] == place)
    return (
        found[place]["name"],
        found[place].get("beside"),
        [nested(player, step, v) for v in below],
    )


def marked(player, look):
    return sorted(node["name"] for node in nodes(player).values() if node["look"] == look)


def left_out(node):
    return sum(int(x[1:].replace(",", "")) for x in node.get("tag", "").split(", ") if "+" in x)


def total(n, below):
    result = n
    for m in below[n]:
        result += total(m, below)
    return result


@pytest.mark.parametrize("seed", range(10))
def test_the_tree_has_each_call_with_its_result(seed):
    rng = random.Random(seed)
    below = {n: [] for n in range(7)}
    for n in range(1, 7):
        below[rng.randrange(n)].append(n)

    def expected(n):
        return str(n), f"→ {total(n, below)}", [expected(m) for m in below[n]]

    assert nested(step_through(total, 0, below, watch="calls")) == expected(0)


def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


def test_a_result_shows_only_once_it_is_returned():
    player = step_through(fib, 4)
    counts = []
    for step, each in enumerate(player.steps):
        found = nodes(player, step).values()
        assert not any("beside" in x for x in found if x["look"] == "waiting")
        assert sum(x["look"] == "current" for x in found) == 1
        counts.append(sum("beside" in x for x in found))
        assert ("panel", "calls") not in each.state
    assert sorted(set(counts)) == list(range(10))  # one at a time
    assert counts == sorted(counts)
    assert not marked(player, "done") + marked(player, "rejected")


def test_a_large_tree_shows_the_running_call_and_counts_the_rest():
    player = step_through(fib, 9)
    assert sum(1 + left_out(x) for x in nodes(player).values()) == 2 * fib(10) - 1
    assert player.drawings[0].bounds()[1].real < 900
    for step, each in enumerate(player.steps):
        found = nodes(player, step).values()
        assert [x["name"] for x in found if x["look"] == "current"] == [
            each.state["panel", "n"][0][0]
        ]
        assert not any(overlap(a["box"], b["box"]) for a, b in combinations(found, 2))


@lru_cache(maxsize=2)
def forgetful(n):
    return 1 if n < 2 else forgetful(n - 1) + forgetful(n - 2)


class Stairs:
    @cache  # noqa: B019
    def ways(self, n):
        return 1 if n < 2 else self.ways(n - 1) + self.ways(n=n - 2)


def routes(rows, cols):
    @cache
    def count(r, c):
        return count(r - 1, c) + count(r, c - 1) if r and c else 1

    count(rows, cols)
    return count.cache_info()


def test_cache_hits_are_those_that_the_cache_counts():
    forgetful.cache_clear()
    before = forgetful, Stairs.ways, sys.getrecursionlimit()
    for function, n in (forgetful, 6), (Stairs().ways, 5):
        player = step_through(function, n)
        hits, misses, *_ = function.cache_info()
        assert (len(marked(player, "done")), len(nodes(player))) == (hits, hits + misses)
        assert hits
    assert (forgetful, Stairs.ways, sys.getrecursionlimit()) == before
    assert len(marked(step_through(routes, 2, 3), "done")) == routes(2, 3).hits == 2


def test_a_run_that_is_wholly_cached_says_so():
    forgetful(3)
    with pytest.raises(InputError, match="was cached"):
        step_through(forgetful, 3)


@cache
def down(n):
    return n and down(n - 1)


def test_watching_a_cache_does_not_use_up_the_stack():
    assert step_through(down, 390).steps[-1].label == "return"


def memoize(function):
    table = {}

    @wraps(function)
    def wrapper(*args):
        decorated.uses[args in table] += 1
        if args not in table:
            table[args] = function(*args)
        return table[args]

    wrapper.uses = Counter()
    return wrapper


@memoize
def decorated(n):
    return n if n < 2 else decorated(n - 1) + decorated(n - 2)


def test_a_decorator_of_ones_own_is_no_part_of_the_tree():
    player = step_through(decorated, 5)
    assert marked(player, "done") == ["1", "2", "3"]
    assert (len(nodes(player)), decorated.uses[True]) == (decorated.uses.total(), 3)


def asks_first(n, memo):
    if n in memo:
        return memo[n]
    memo[n] = n if n < 2 else asks_first(n - 1, memo) + asks_first(n - 2, memo)
    return memo[n]


def fills_first(n, memo):
    if n not in memo:
        memo[n] = n if n < 2 else fills_first(n - 1, memo) + fills_first(n - 2, memo)
    return memo[n]


def gets(n, memo):
    known = memo.get(n)
    if known is not None:
        return known
    memo[n] = n if n < 2 else gets(n - 1, memo) + gets(n - 2, memo)
    return memo[n]


@pytest.mark.parametrize("function", [asks_first, fills_first, gets])
def test_a_table_that_is_written_by_hand_has_hits_too(function):
    assert marked(step_through(function, 6, {}), "done") == ["1", "2", "3", "4"]


def never_stores(n, memo):
    if n in memo:
        return memo[n]
    return never_stores(n - 1, memo) + never_stores(n - 2, memo)


def reaches(u, graph, seen):
    if u in seen:
        return False
    seen.add(u)
    return any(reaches(v, graph, seen) for v in graph[u])


def never_negative(function):
    def wrapper(n):
        return function(n) if n >= 0 else 0

    return wrapper


@never_negative
def guarded(n):
    return 1 + guarded(n - 1) + guarded(n - 2)


def reads(tokens, values):
    token = tokens.pop()
    if token == "+":
        return reads(tokens, values) + reads(tokens, values)
    return values[token]


def reads_twice(tokens, values):
    return reads(tokens, values) * reads(tokens, values)


def test_a_guard_or_a_table_that_is_only_read_is_no_cache():
    player = step_through(guarded, 1)
    assert (len(nodes(player)), marked(player, "done")) == (5, [])
    player = step_through(reads_twice, list("bab+"), {"a": 0, "b": 2}, watch="calls")
    assert (len(nodes(player)), marked(player, "done")) == (5, [])


def test_a_base_case_or_a_second_visit_is_no_cache_hit():
    assert marked(step_through(never_stores, 4, {0: 0, 1: 1}), "done") == []
    diamond = {"a": "bc", "b": "d", "c": "d", "d": "e", "e": ""}
    assert marked(step_through(reaches, "a", diamond, set()), "done") == []


def pay(left, path, ways):
    if left < 0:
        return
    if left == 0:
        ways.append(path[:])
        return
    for coin in 2, 3:
        path.append(coin)
        pay(left - coin, path, ways)
        path.pop()


def hanoi(n):
    if n == 0:
        return
    hanoi(n - 1)
    hanoi(n - 1)


def too_far(n):
    if n > 2:
        return 0  # step: prune
    return 1 + too_far(n + 1) + too_far(n + 2)  # step: branch


def test_only_a_call_that_a_test_or_its_label_cut_off_is_red():
    player = step_through(pay, 3, [], [])
    assert marked(player, "rejected") == ["-1, [2, 2]", "-2, [2, 3]"]  # as they were then
    assert marked(step_through(hanoi, 2), "rejected") == []
    assert marked(step_through(too_far, 1), "rejected") == ["3", "3", "4"]


def even(n):
    return n == 0 or odd(less(n))


def odd(n):
    return n != 0 and even(less(n))


def less(n):
    return n - 1


def test_mutual_recursion_names_its_functions_and_leaves_out_helpers():
    names = [x["name"] for _, x in sorted(nodes(step_through(even, 3)).items())]
    assert names == ["even(3)", "odd(2)", "even(1)", "odd(0)"]


def subsets(letters, chosen=""):
    if not letters:
        yield chosen
        return
    yield from subsets(letters[1:], chosen)
    yield from subsets(letters[1:], chosen + letters[0])


def test_a_generator_is_one_call_however_often_it_resumes():
    leaves = [("'', ''", "→ ''", []), ("'', 'a'", "→ 'a'", [])]
    assert nested(step_through(subsets, "a")) == ("'a', ''", "2 yields", leaves)


def orders(letters):
    if not letters:
        yield ""
    for letter in letters:
        for rest in orders(letters.replace(letter, "")):
            yield letter + rest


def first_order(letters):
    return next(orders(letters))


def test_a_generator_that_is_dropped_yields_no_more():
    player = step_through(first_order, "ab", watch="calls")
    assert nested(player) == ("'ab'", "→ 'ab'", [("'b'", "→ 'b'", [("''", "→ ''", [])])])


def fails(n):
    if n == 0:
        raise KeyError(n)
    try:
        return fails(n - 1)
    except KeyError:
        if n == 1:
            raise
        return n


def test_an_exception_shows_on_each_call_that_it_ended():
    inner = "1", "KeyError", [("0", "KeyError", [])]
    assert nested(step_through(fails, 2)) == ("2", "→ 2", [inner])
    assert nested(step_through(fails, 1)) == inner


def explore(graph, u, seen):
    seen.add(u)  # step: enter
    for v in graph[u]:
        if v not in seen:
            explore(graph, v, seen)


def test_labelled_steps_on_a_graph_get_the_tree_when_they_ask():
    graph = {"a": ["b", "c"], "b": ["a"], "c": ["a"]}
    assert len(step_through(explore, graph, "a", set()).drawings) == 1
    player = step_through(explore, graph, "a", set(), watch="calls")
    assert (len(player.drawings), len(nodes(player))) == (2, 3)
