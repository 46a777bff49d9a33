"""`boggle graph`: run one graph algorithm on a file."""

import argparse
import math
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from boggle.cli._shared import Commands, add_command, add_encoding_option, report
from boggle.errors import InputError
from boggle.formats.graphs.files import FORMATS, read_graph
from boggle.formats.text import Place


def add_commands(commands: Commands) -> None:
    summary = "shortest paths, spanning trees and tours of a graph in a file"
    graph = commands.add_parser("graph", help=summary, description=summary)
    algorithms = graph.add_subparsers(title="algorithms", metavar="ALGORITHM", required=True)
    for name, summary, run in [
        ("bfs", "the fewest edges from one vertex to each other", _paths),
        ("dijkstra", "shortest paths from one vertex", _paths),
        ("bellman-ford", "shortest paths when some weights are negative", _paths),
        ("prim", "a minimum spanning tree, grown from one vertex", _tree),
        ("kruskal", "a minimum spanning tree, lightest edges first", _tree),
        ("tsp", "a short round trip through every vertex", _tour),
    ]:
        parser = add_command(algorithms, name, summary, run)
        parser.set_defaults(algorithm=name, directed=False)
        parser.add_argument("file", metavar="FILE", help="an edge list, GraphML, TSPLIB...")
        _add_reading_options(parser)
        if run is _paths:
            parser.add_argument("--source", required=True, metavar="V", help="where to start")
        if run is not _tree:
            parser.add_argument("--directed", action="store_true", help="edges run one way only")
        else:
            parser.add_argument(
                "--both-ways", action="store_true", help="ignore a file's directions"
            )


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    add_encoding_option(parser)
    weights = parser.add_mutually_exclusive_group()
    weights.add_argument("--weight", metavar="NAME", help="the column or attribute of the weights")
    weights.add_argument("--unweighted", action="store_true", help="let each edge weigh 1")
    parser.add_argument("--format", choices=FORMATS, help="default: told from the file")
    parser.add_argument("--columns", metavar="U,V[,W]", help="their names, or numbers from 0")
    parser.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="the first row names the columns"
    )


def _read(args: argparse.Namespace) -> dict[Any, dict[Any, float]]:
    weight = False if args.unweighted else args.weight
    options = {"format": args.format, "columns": args.columns, "header": args.header}
    return read_graph(args.file, args.directed, weight=weight, encoding=args.encoding, **options)


def _paths(args: argparse.Namespace) -> None:
    from boggle.graphs import NegativeCycleError, bellman_ford, bfs, dijkstra

    graph = _read(args)
    source = _find_vertex(graph, args.source, args.file)
    searches: dict[str, Any] = {"bfs": bfs, "dijkstra": dijkstra, "bellman-ford": bellman_ford}
    try:
        dist, prev = searches[args.algorithm](graph, source)
    except InputError as error:
        both_ways = isinstance(error, NegativeCycleError) and not args.directed
        hint = " (without --directed, each edge runs both ways)" if both_ways else ""
        raise InputError(f"{args.file}: {error}{hint}") from None
    rows = (
        (v, _number(dist[v]), "-" if v == source else prev[v]) for v in sorted(dist, key=dist.get)
    )
    summary = f"{len(dist):,} of {len(graph):,} vertices can be reached from {source}."
    text = "" if args.json else _table(("vertex", "dist", "prev"), rows, summary)
    report(args, {"dist": dist, "prev": prev}, text)


def _tree(args: argparse.Namespace) -> None:
    from boggle.graphs import as_graph, kruskal, prim

    graph = as_graph(_read(args)) if args.both_ways else _read(args)
    try:
        edges = prim(graph) if args.algorithm == "prim" else kruskal(graph)
    except InputError as error:
        raise InputError(
            f"{args.file}: {error}".replace("as_graph(graph)", "--both-ways")
        ) from None
    weights = [weight for _, _, weight in edges]
    weight = sum(weights) if all(isinstance(w, int) for w in weights) else math.fsum(weights)
    trees = len(graph) - len(edges)
    kind = "tree" if trees == 1 else f"forest of {trees:,} trees"
    rows = ((u, v, _number(w)) for u, v, w in edges)
    summary = f"A minimum spanning {kind}, of weight {_number(weight)}."
    text = "" if args.json else _table(("from", "to", "weight"), rows, summary)
    report(args, {"weight": weight, "edges": edges, "trees": trees}, text)


def _tour(args: argparse.Namespace) -> None:
    from boggle.graphs import best_tour

    graph = _read(args)
    with Place(args.file):
        best = best_tour(graph)
    route = " -> ".join(map(str, best.tour + best.tour[:1]))
    verdict = "proved shortest" if best.optimal else "the best found, not proved shortest"
    fields = {"length": best.length, "tour": best.tour, "optimal": best.optimal}
    report(args, fields, f"{route}\nLength {_number(best.length)}: {verdict}.")


def _find_vertex(vertices: Iterable[object], typed: str, file: str) -> object:
    """The vertex, be it a number or a name, that is written as `typed`."""
    name = unicodedata.normalize("NFC", typed)
    for v in vertices:
        if str(v) in (name, name.strip()):
            return v
    alike = next((v for v in vertices if str(v).casefold() == name.casefold()), None)
    some = ", ".join(map(repr, islice(vertices, 5))) or "none"
    hint = f"its first vertices are {some}" if alike is None else f"did you mean {alike!r}?"
    raise InputError(f"{file} has no vertex {typed!r}: {hint}")


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.12g}"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], summary: str) -> str:
    table = [header, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
    return "\n".join([*lines, summary])
