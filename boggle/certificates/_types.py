"""The shape of a graph, written out again because importing boggle.graphs loads its algorithms."""

from collections.abc import Hashable, Mapping
from typing import TypeAlias, TypeVar

V = TypeVar("V", bound=Hashable)
Graph: TypeAlias = Mapping[V, Mapping[V, float]]
