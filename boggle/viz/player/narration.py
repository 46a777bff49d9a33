"""A sentence on what just happened: the author's own, or else the facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from boggle.errors import InputError
from boggle.tracing.snapshots import Snapshot
from boggle.tracing.sources import source_of
from boggle.viz.player.panels import Entry, State, call_text
from boggle.viz.player.values import brief, plain

# For each label, the first sentence whose variables exist is the one said. These go by the names
# of variables, so they are for the library's own code.
_OURS = {
    "start": ["Start from {source}."],
    "visit": ["Go on to {tour[-1]}.", "Take {u} from the front of the queue."],
    "look": [
        "Through {u}, {v} is {through_u} away. The best so far is {dist[v]}.",
        "Through {u}, {v} is {through_u} away. No way to it was known.",
    ],
    "discover": ["{v} is new. It was reached from {u}."],
    "backtrack": ["{u} has no new neighbours: go back."],
    "pop": [
        "The nearest entry in the heap is {u}, at {so_far}.",
        "The lightest edge left is {u}–{v}, of weight {weight}.",
        "The cheapest entry in the heap is {u}, at {weight}.",
    ],
    "stale": ["{u} has been dealt with already, so this entry is stale. Skip it."],
    "settle": ["Settle {u}: no way to it can be shorter than {dist[u]}."],
    "relax": [
        "{v} is now {dist[v]} away, by way of {prev[v]}.",
        "{u}–{v}, of weight {dist[v]}, is the lightest edge from the tree to {v} so far.",
    ],
    "round": ["Round {round_number}: try every edge out of the vertices in the queue."],
    "accept": ["Add {tree[-1][0]}–{tree[-1][1]}, of weight {tree[-1][2]}, to the tree."],
    "reject": ["{u} and {v} are joined already, so this edge would close a cycle."],
    "place": ["No edge into {v} is left, so it comes next."],
    "sweep": ["Try every pair of the tour's edges."],
    "reverse": ["Swap {a}–{b} and {c}–{d} for {a}–{c} and {b}–{d}."],
    "try": ["This tour has length {length}."],
    "improve": ["At {length}, this is the shortest tour so far."],
}
_ON_A_BOARD = {
    "backtrack": ["Nothing more starts with “{spelt}”: free its last cell and go back."],
    "try": ["Try cell {cell}, which shows “{face}”."],
    "mismatch": ["“{word}” does not start with “{spelt}”: a dead end."],
    "used": ["Cell {cell} fits, but the path has used it already."],
    "choose": ["Add cell {cell} to the path, which now spells “{spelt}”."],
    "found": ["The path spells “{word}”."],
    "lookup": ["Look up “{prefix}”: {status}."],
    "prune": ["No word starts with “{prefix}”, so skip every path that does."],
    "descend": ["The trie goes on to “{spelt}”, so the path does too."],
    "keep": ["“{spelt}” is a word: keep it.", "“{word}” is on the board: keep it."],
}
# These only put the author's label into words, with the vertices that hold each role.
_ON_A_GRAPH = {
    "look": ["Look along the edge from {tail} to {head}."],
    "stale": ["This entry for {current} is stale. Skip it."],
    "reject": ["Reject the edge {tail}–{head}."],
    "backtrack": ["Go back from {current}."],
}
DEAD_ENDS = {"stale", "reject", "mismatch", "used", "prune"}
ROUTINE = {"start", "look", "pop", "try", "lookup", "backtrack"}  # seldom a key step


def fill(sentence: str, variables: Mapping[str, Any]) -> str:
    """Replace each {expression} with its value, as an f-string would."""
    # Looking a key up in a defaultdict would add it.
    names = {name: dict(x) if isinstance(x, defaultdict) else x for name, x in variables.items()}

    def value(match: re.Match[str]) -> str:
        result = eval(match[1], names)
        return format(result, match[2]) if match[2] else plain(result)

    return re.sub(r"\{([^{}]+?)(?::([^{}\[\]()]*))?\}", value, sentence)


def say(label: str, sentence: str, variables: Mapping[str, Any]) -> str:
    """The sentence that the user gave for a label."""
    try:
        return fill(sentence, variables)
    except Exception as error:
        raise InputError(
            f"say[{label!r}] raised {error!r}; the variables here are {', '.join(variables)}"
        ) from error


def outline(snapshot: Snapshot, thaw: Callable[[Any], Any]) -> str:
    """The sentence of the first step, or of the last."""
    call = snapshot.calls[-1]
    name = call.code.co_name
    if snapshot.kind == "start":
        return f"Call {call_text(call, thaw)}."
    result = brief(thaw(snapshot.outcome))
    finished = "…" in result or name == "__init__"
    return f"{name} has finished." if finished else f"{name} returns {result}."


def failure(name: str, error: BaseException) -> str:
    message = ""
    with suppress(Exception):  # its text may be a number too long to print
        message = str(error)[:300]
    return f"{name} raised {type(error).__name__}: {message}".removesuffix(": ")


def usual(
    snapshot: Snapshot, words: Mapping[str, Any], *, ours: bool, on_graph: bool
) -> str | None:
    """What a label means in the lessons, where it is safe to say so."""
    label, variables = snapshot.statement.label, snapshot.variables()
    named = _ON_A_BOARD.get(label, []) * (not on_graph) + _OURS.get(label, []) * ours
    for sentence in named:
        needed = variables.keys() & set(re.findall(r"\w+", " ".join(re.findall("{.*?}", sentence))))
        with suppress(NameError, LookupError, TypeError):
            return fill(sentence, {**words, **{n: snapshot.thaw(variables[n]) for n in needed}})
    for sentence in _ON_A_GRAPH.get(label, []) * on_graph:
        with suppress(NameError):
            return fill(sentence, words)
    return None


def facts(earlier: Snapshot, snapshot: Snapshot, before: State, after: State) -> str:
    """What is new in the picture, or else the line that ran."""
    news = [*_moves(before, after)]
    for key, now in sorted(after.items(), key=lambda part: part[0][0] != "cell"):
        was = before.get(key)
        if key[0] == "cell" and now != was and now:
            row = [k for k in after if k[:2] == key[:2]]
            is_filled = len(row) > 1 and not any(before.get(k) for k in row)
            if is_filled and sum(after[k] == now for k in row) > max(1, len(row) - 2):
                news.append(f"{key[1]} is filled with {now}".replace("–", "None"))
            else:
                news.append(_cell_change(key[1], plain(key[2]), str(now)))
        elif key[0] == "panel" and now != was and isinstance(now, list) and key[1] != "calls":
            news.append(_panel_change(key[1], was if isinstance(was, list) else [], now))
    news = list(dict.fromkeys(filter(None, news))) or list(_stores(earlier, snapshot))
    if news:
        return "; ".join(news[:3]) + ("; …" if len(news) > 3 else ".")
    line = source_of(snapshot.calls[-1].code).split("\n")[snapshot.statement.line - 1]
    return "Run: " + re.sub(r"\s+#.*", "", line).strip().rstrip(":")


def _stores(earlier: Snapshot, snapshot: Snapshot) -> Iterator[str]:
    """The places of a list that took a new value, which only its drawing shows."""
    for name, value in snapshot.calls[-1].variables.items():
        was, now = earlier.open(value), snapshot.open(value)
        if was and now and was is not now and now.kind == "list" and was.size <= now.size:
            for i, item in enumerate(now.data):
                if was.data[i : i + 1] != (item,):
                    yield f"{name}[{i}] = {brief(snapshot.thaw(item), 30)}"


def _moves(before: State, after: State) -> list[str]:
    def places(state: State) -> dict[str, Any]:
        tags = ((key[1], str(text)) for key, text in state.items() if key[0] == "tag")
        return {name: v for v, text in tags for name in re.findall(r"\(.*?\)|[^,\s]+", text)}

    was = places(before)
    moved = {name: v for name, v in places(after).items() if name not in was or was[name] != v}
    return [f"{name} = {plain(v)}" for name, v in moved.items() if not name.startswith("(in ")]


def _cell_change(row: str, vertex: str, text: str) -> str:
    if text == "✓":
        return f"{row} gains {vertex}"
    place = row.replace("·", vertex) if "·" in row else f"{row}[{vertex}]"
    return f"{vertex + row if row[0] == '.' else place} = {'None' if text == '–' else text}"


def _panel_change(name: str, was: Sequence[Entry], now: Sequence[Entry]) -> str:
    if now and now[0][1] == "value":
        return f"{name} = {now[0][0]}"
    if any(look == "aside" for _, look in [*was, *now]):  # what is out of sight may have moved
        return f"{name} changes"
    old, new = (Counter(text for text, _ in row) for row in (was, now))
    news = [
        f"{verb} {', '.join(odd[:4])}" + " …" * (len(odd) > 4)
        for verb, odd in (("loses", list(old - new)), ("gains", list(new - old)))
        if odd
    ]
    if news:
        return f"{name} {' and '.join(news)}"
    return f"{name} is empty" if not now else f"{name} is reordered" * (list(old) != list(new))
