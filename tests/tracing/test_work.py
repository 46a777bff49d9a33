import pytest

from boggle.running.attempts import attempt
from boggle.running.cells import run_source
from boggle.tracing.work import charging

PROGRAM = """
import bisect, copy, heapq
from collections import deque
from functools import partial

class Stack(list):
    def oldest(self):
        return super().pop(0)

def outer():
    zero = 0
    def f(items, text, table, keys, queue, stack):
        {}
        return result, items, table, keys, queue
    return f
"""
LINEAR = [
    "result = items.pop(zero)",
    "result = list.pop(items, 1)",
    "take = items.pop; result = take(0)",
    "result = stack.oldest()",
    "result = items.insert(0, 5)",
    "result = items.remove(3), items.index(4)",
    "result = max([1], key=items.count)",
    "result = -1 in items",
    "result = -1 not in queue",
    "result = -1 in table.values()",
    "result = -1 in map(abs, items)",
    "result = 'b' in text",
    "result = items[1:]",
    "result = items + [1]",
    "result = [0] * len(items)",
    "result = [*items]",
    "result = {**table}",
    "result = []; result += items",
    "result = keys | {1}",
    "result = set(); result.update(keys)",
    "result = dict.fromkeys(items, 1)",
    "result = min(table, key=table.get)",
    "result = sorted(items), items.sort()",
    "result = next(filter((0).__gt__, items), None)",
    "result = any(map((0).__gt__, items))",
    "result = bisect.insort(items, 3)",
    "result = partial(bisect.insort, items)(3)",
    "result = heapq.heapify(items)",
    "result = copy.copy(items), keys.copy()",
    "result = 0; del items[0]",
    "result = 0; del items[:2]",
    "result = items[:0] = [1]",
]
QUICK = [
    "result = items.pop(), items.pop(-1), items.append(1)",
    "result = items.insert(len(items), 5)",
    "result = queue.popleft(), queue.appendleft(1)",
    "result = -1 in table, -1 in keys, -1 in table.keys(), -1 in range(len(items))",
    "result = table.pop(0), keys.remove(0)",
    "result = items[:3], items[-3:], text[:2]",
    "result = len(min(items, [1])), len(max(text, 'b'))",
    "result = 0; items += [1]; keys |= {1}; keys -= {2}",
    "result = items.extend([1]), keys.update([1]), keys & {1}, {1} - keys",
    "result = heapq.heappush(items, 3), heapq.heappop(items), bisect.bisect(items, 7)",
    "result = 0; del items[-1], table[0]",
    "result = items[:2] = [1, 2]; items[:1] += []",
    "result = any(x == 1 for x in items), isinstance(items, list)",
    "result = (lambda x: x + 1)(1), (lambda x: x - 1)(1)",
    "match 1j:\n            case 0 + 1j: result = True",
]


def steps(statement, size):
    scope = {"__name__": "student"}
    run_source(PROGRAM.format(statement), scope)
    function, items = scope["outer"](), range(size)
    code = function.__code__

    def run():
        given = [*items], "a" * size, dict.fromkeys(items, 0), set(items)
        given += scope["deque"](items), scope["Stack"](items)
        return attempt(lambda: function(*given), lines=10**6)

    plain = run()
    with charging(plain.called):
        charged = run()
    assert plain.finished and charged.value == plain.value
    assert function.__code__ is code
    assert run().lines == plain.lines < 50
    return charged.lines


@pytest.mark.parametrize("statement", LINEAR)
def test_a_linear_operation_is_charged_by_its_length(statement):
    assert steps(statement, 510) - steps(statement, 10) in (500, 999, 1000)


@pytest.mark.parametrize("statement", QUICK)
def test_a_quick_operation_costs_the_same_at_any_size(statement):
    assert steps(statement, 510) == steps(statement, 10)
