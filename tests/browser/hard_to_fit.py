"""Players that are hard to fit on a projector, and a script that measures them."""

import random
from functools import cache
from itertools import combinations

from boggle.graphs import as_graph, bfs, dfs_stack, dijkstra, kruskal, maze, prim, random_graph
from boggle.viz import side_by_side, step_through

TOWNS = [
    *("Aberystwyth", "Birmingham", "Cheltenham", "Wolverhampton", "Shrewsbury"),
    *("Gloucester", "Kidderminster", "Northampton", "Peterborough"),
]

# At a spread of steps: the height, the smallest type, and whatever sticks out or is covered.
MEASURE = """async (player) => {
    await player.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const whole = () => player.getBoundingClientRect();
    const found = {height: 0, least: 99, faults: []};
    const meet = (a, b) =>
        a.left + 1 < b.right && b.left + 1 < a.right &&
        a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    for (let part = 0; part <= 8; part++) {
        player.show(Math.round((player.last * part) / 8));
        found.height = Math.max(found.height, whole().height);
        const labels = [];
        for (const each of player.all(".player *")) {
            const hasText = [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
            if (!hasText || !each.checkVisibility({visibilityProperty: true})) continue;
            const box = each.getBoundingClientRect();
            if (!box.width) continue;
            const size = parseFloat(getComputedStyle(each).fontSize);
            const scale = each.getScreenCTM?.().a ?? whole().width / player.offsetWidth;
            found.least = Math.min(found.least, size * scale);
            const out = box.right > whole().right || box.bottom > whole().bottom;
            if (out && !each.closest(".source")) found.faults.push(`${each.textContent} is out`);
            if (each.matches(":is(.name, .beside, .weight, .note) text")) labels.push([each, box]);
        }
        labels.forEach(([one, a], i) => labels.slice(0, i).forEach(([other, b]) => {
            if (meet(a, b)) found.faults.push(`${one.textContent} covers ${other.textContent}`);
        }));
        const lit = player.find(".lit")?.getBoundingClientRect();
        if (!player.recording.source) continue;
        const source = player.find(".source").getBoundingClientRect();
        if (lit.top < source.top - 1 || lit.top + 14 > source.bottom) found.faults.push("lit line");
    }
    return found;
}"""


def towns():
    roads = random_graph(9, 14, seed=3, max_weight=90)
    graph = {TOWNS[u]: {TOWNS[v]: km for v, km in roads[u].items()} for u in roads}
    return step_through(dijkstra, graph, TOWNS[0])


def complete():
    rng = random.Random(1)
    graph = as_graph([(u, v, rng.randint(1, 40)) for u, v in combinations("ABCDEFGH", 2)])
    return step_through(dijkstra, graph, "A")


def searches():
    squares = maze(5, 5, seed=7, loops=5)
    name = {square: chr(ord("A") + i) for i, square in enumerate(squares)}
    rooms = {name[u]: {name[v]: 1 for v in squares[u]} for u in squares}
    plan = {name[row, col]: (col, -row) for row, col in squares}
    return side_by_side(
        *(step_through(f, rooms, "A", pos=plan, only="discover") for f in (dfs_stack, bfs))
    )


def trees():
    graph = random_graph(8, 13, seed=2, max_weight=9)
    return side_by_side(step_through(prim, graph), step_through(kruskal, graph))


def survey(graph, start):
    waiting, reached, history, weights, notes = [start], {start}, [], [], {}
    rounds = edges_seen = heaviest = total_weight = dead_ends = longest_wait = 0
    while waiting:
        here = waiting.pop(0)
        rounds, longest_wait = rounds + 1, max(longest_wait, len(waiting))
        for there, weight in graph[here].items():
            edges_seen, total_weight = edges_seen + 1, total_weight + weight
            heaviest, message = max(heaviest, weight), f"from {here} to {there}"
            weights.append(weight)
            history.append(message)
            if there in reached:
                dead_ends += 1
            else:
                notes[message] = total_weight / edges_seen
                reached.add(there)
                waiting.append(there)


def many_variables():
    return step_through(survey, random_graph(7, 10, seed=1, max_weight=50), 0)


def stations():
    rng = random.Random(1)
    grid = maze(15, 20, seed=1, loops=30)
    name = {(r, c): f"Station {20 * r + c}" for r, c in grid}
    pos = {name[r, c]: (c + rng.random() / 2, r + rng.random() / 2) for r, c in grid}
    graph = {name[u]: {name[v]: 1 + (sum(u + v) % 4) for v in grid[u]} for u in grid}
    return step_through(dijkstra, graph, "Station 0", pos=pos, only="settle")


CASES = [towns, complete, searches, trees, many_variables, stations]


@cache
def built(case):
    return case()
