"""Right answers, written in different ways. The tests plant mistakes in copies of them."""

import itertools
import math
from bisect import bisect_left
from collections import deque
from heapq import heappop, heappush

from boggle.lexicons import Status


class SortedLexicon:
    def __init__(self, words):
        self.words = sorted(set(words))

    def status(self, text):
        low, high = 0, len(self.words)
        while low < high:
            middle = (low + high) // 2
            if self.words[middle] < text:
                low = middle + 1
            else:
                high = middle
        if low == len(self.words):
            return Status.NEITHER
        if self.words[low] == text:
            return Status.WORD
        return Status.PREFIX if self.words[low].startswith(text) else Status.NEITHER

    def __iter__(self):
        return iter(self.words)

    def __len__(self):
        return len(self.words)


class TrieLexicon:
    def __init__(self, words):
        self.root = {}
        for word in words:
            node = self.root
            for letter in word:
                node = node.setdefault(letter, {})
            node["$"] = word

    def status(self, text):
        node = self.root
        for letter in text:
            if letter not in node:
                return Status.NEITHER
            node = node[letter]
        return Status.WORD if "$" in node else Status.PREFIX

    def __iter__(self):
        stack = [self.root]
        while stack:
            node = stack.pop()
            if "$" in node:
                yield node["$"]
            stack += [child for key, child in node.items() if key != "$"]

    def __len__(self):
        return sum(1 for _ in self)


class SetLexicon:
    def __init__(self, words):
        self.words = set(words)
        self.prefixes = {word[:n] for word in words for n in range(len(word))}

    def status(self, text):
        if text in self.words:
            return Status.WORD
        return Status.PREFIX if text in self.prefixes else Status.NEITHER

    def __iter__(self):
        return iter(self.words)

    def __len__(self):
        return len(self.words)


class BisectLexicon(list):
    def __init__(self, words):
        super().__init__(sorted(set(words)))

    def status(self, text):
        word = "".join(self[bisect_left(self, text) :][:1])
        if word == text:
            return Status.WORD
        return Status.PREFIX if word.startswith(text) else Status.NEITHER


def grid_finder(board, word):
    path = []

    def search(row, col, index):
        if not (0 <= row < board.rows and 0 <= col < board.cols):
            return False
        cell = row * board.cols + col
        face = board.faces[cell]
        if cell in path or not face or not word.startswith(face, index):
            return False
        path.append(cell)
        if index + len(face) == len(word):
            return True
        for down, right in itertools.product((-1, 0, 1), repeat=2):
            if search(row + down, col + right, index + len(face)):
                return True
        path.pop()
        return False

    for row in range(board.rows):
        for col in range(board.cols):
            if search(row, col, 0):
                return path
    return None


def marking_finder(board, word):
    used = set()

    def search(cell, rest):
        if cell in used or not rest.startswith(board.faces[cell]):
            return None
        rest = rest[len(board.faces[cell]) :]
        if not rest:
            return [cell]
        used.add(cell)
        for neighbour in reversed(board.neighbours[cell]):
            if tail := search(neighbour, rest):
                return [cell, *tail]
        used.remove(cell)
        return None

    return next(filter(None, (search(cell, word) for cell in reversed(board.cells))), [])


def queue_finder(board, word):
    paths = deque((cell,) for cell in board.cells)
    while paths:
        path = paths.popleft()
        text = "".join(board.faces[cell] for cell in path)
        if text == word:
            return [divmod(cell, board.cols) for cell in path]
        if word.startswith(text):
            paths += [(*path, cell) for cell in board.neighbours[path[-1]] if cell not in path]
    return None


def marking_player(board, lexicon, min_length):
    found = set()
    used = set()

    def search(cell, prefix):
        prefix += board.faces[cell]
        status = lexicon.status(prefix)
        if status is Status.NEITHER:
            return
        if status is Status.WORD and len(prefix) >= min_length:
            found.add(prefix)
        used.add(cell)
        for neighbour in board.neighbours[cell]:
            if neighbour not in used:
                search(neighbour, prefix)
        used.remove(cell)

    for cell in board.cells:
        search(cell, "")
    return found


def generator_player(board, lexicon, min_length=3):
    yield from (word for word in lexicon if len(word) >= min_length and queue_finder(board, word))


def queue_bfs(graph, source):
    dist, prev = {source: 0}, {}
    queue = deque([source])
    while queue:
        u = queue.popleft()
        for v in graph[u]:
            if v not in dist:
                dist[v] = dist[u] + 1
                prev[v] = u
                queue.append(v)
    return dist, prev


def layer_bfs(graph, source):
    dist, prev = dict.fromkeys(graph, math.inf), dict.fromkeys(graph)
    layer, depth = {source: source}, 0
    while layer:
        for v, u in layer.items():
            dist[v], prev[v] = depth, u
        layer = {v: u for u in layer for v in graph[u] if dist[v] == math.inf}
        depth += 1
    return dist, prev


def heap_dijkstra(graph, source):
    dist, prev = {source: 0}, {source: None}
    done = set()
    heap = [(0, source)]
    while heap:
        _, u = heappop(heap)
        if u in done:
            continue
        done.add(u)
        for v, weight in graph[u].items():
            if v not in done and dist[u] + weight < dist.get(v, math.inf):
                dist[v] = dist[u] + weight
                prev[v] = u
                heappush(heap, (dist[v], v))
    return dist, prev


def scanning_dijkstra(graph, source):
    dist, prev = {v: 0 if v == source else math.inf for v in graph}, {}
    waiting = list(graph)
    while waiting:
        u = min(reversed(waiting), key=dist.get)
        waiting.remove(u)
        for v in waiting:
            if v in graph[u] and dist[u] + graph[u][v] <= dist[v] and dist[u] < math.inf:
                dist[v], prev[v] = dist[u] + graph[u][v], u
    return dist, prev


def lazy_prim(graph):
    start = next(iter(graph))
    inside, tree = {start}, []
    heap = sorted((weight, start, v) for v, weight in graph[start].items())
    while heap:
        _cost, u, v = heappop(heap)
        if v in inside:
            continue
        inside.add(v)
        tree.append((u, v))
        for w, weight in graph[v].items():
            if w not in inside:
                heappush(heap, (weight, v, w))
    return tree


def labelling_kruskal(graph):
    parent = {v: v for v in graph}

    def find(v):
        return v if parent[v] == v else find(parent[v])

    tree = set()
    edges = sorted((w, v, u) for u in graph for v, w in graph[u].items())
    for weight, v, u in edges:
        if find(u) != find(v):
            parent[find(u)] = find(v)
            tree.add((u, v, weight))
    return tree
