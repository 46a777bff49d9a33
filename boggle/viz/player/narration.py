"""A sentence on what just happened."""

import linecache
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from boggle.errors import InputError
from boggle.tracing.recording import Moment
from boggle.viz.player.panels import Chip, State, call_stack
from boggle.viz.player.values import brief, plain

# For each label, the first sentence whose variables exist is the one said.
_SENTENCES = {
    "start": ["Start from {source}."],
    "visit": ["Go on to {tour[-1]}.", "Take {u} from the front of the queue."],
    "look": [
        "Through {u}, {v} is {through_u} away. The best so far is {dist[v]}.",
        "Through {u}, {v} is {through_u} away. No way to it was known.",
        "Look along the edge from {u} to {v}.",
    ],
    "discover": ["{v} is new. It was reached from {u}."],
    "backtrack": [
        "Nothing more starts with “{spelt}”: free its last cell and go back.",
        "{u} has no new neighbours: go back.",
    ],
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
    "try": ["Try cell {cell}, which shows “{face}”.", "This tour has length {length}."],
    "improve": ["At {length}, this is the shortest tour so far."],
    "mismatch": ["“{word}” does not start with “{spelt}”: a dead end."],
    "used": ["Cell {cell} fits, but the path has used it already."],
    "choose": ["Add cell {cell} to the path, which now spells “{spelt}”."],
    "found": ["The path spells “{word}”."],
    "lookup": ["Look up “{prefix}”: {status}."],
    "prune": ["No word starts with “{prefix}”, so skip every path that does."],
    "descend": ["The trie goes on to “{spelt}”, so the path does too."],
    "keep": ["“{spelt}” is a word: keep it.", "“{word}” is on the board: keep it."],
}
SETBACKS = {"stale", "reject", "mismatch", "used", "prune"}  # shown in the colour of a dead end
ROUTINE = {"start", "look", "pop", "try", "lookup", "backtrack"}  # seldom a key step


def narrate(
    moment: Moment,
    variables: Mapping[str, Any],
    say: Mapping[str, str],
    before: State,
    after: State,
) -> str:
    name, label = moment.calls[-1].code.co_name, moment.statement.label
    if moment.kind == "start":
        return f"Call {call_stack(moment.calls)[-1][0]}."
    if moment.kind == "error":
        error = moment.outcome
        return f"{name} raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
    if moment.kind == "return":
        result = brief(moment.outcome)
        return f"{name} has finished." if "…" in result else f"{name} returns {result}."
    if label in say:
        try:
            return _fill(say[label], variables)
        except Exception as error:
            raise InputError(
                f"say[{label!r}] raised {error!r}; the variables here are {', '.join(variables)}"
            ) from None
    for sentence in _SENTENCES.get(label, ()):
        try:
            return _fill(sentence, variables)
        except (NameError, LookupError, TypeError):
            continue
    line = linecache.getline(moment.calls[-1].code.co_filename, moment.statement.line)
    return _changes(before, after) or "Run: " + re.sub(r"\s+#.*", "", line).strip().rstrip(":")


def _fill(sentence: str, variables: Mapping[str, Any]) -> str:
    """Replace each {expression} with its value, as an f-string would."""
    # Looking a key up in a defaultdict would add it.
    names = {name: dict(x) if isinstance(x, defaultdict) else x for name, x in variables.items()}

    def value(match: re.Match[str]) -> str:
        result = eval(match[1], names)
        return format(result, match[2]) if match[2] else plain(result)

    return re.sub(r"\{([^{}]+?)(?::([^{}\[\]()]*))?\}", value, sentence)


def _changes(before: State, after: State) -> str:
    """With no sentence to say, tell what is new in the panels and in the table."""
    news = []
    for key, now in after.items():
        was = before.get(key)
        if key[0] == "cell" and now != was and now and (was or now not in ("∞", "–")):
            news.append(f"{key[2]} is done" if key[1] == "done" else f"{key[1]}[{key[2]}] = {now}")
        elif key[0] == "panel" and now != was and isinstance(now, list) and key[1] != "calls":
            news.append(_panel_change(key[1], was if isinstance(was, list) else [], now))
    news = list(filter(None, news))
    return "; ".join(news[:3]) + ("; …" if len(news) > 3 else "." if news else "")


def _panel_change(name: str, was: Sequence[Chip], now: Sequence[Chip]) -> str:
    if now and now[0][1] == "value":
        return f"{name} = {now[0][0]}"
    old, new = ([text for text, look in row if look != "aside"] for row in (was, now))
    for verb, these, those in ("gains", new, old), ("loses", old, new):
        if odd := [text for text in these if these.count(text) > those.count(text)]:
            return f"{name} {verb} {', '.join(dict.fromkeys(odd[:4]))}" + " …" * (len(odd) > 4)
    return f"{name} is reordered" if old != new else "" if now else f"{name} is empty"
