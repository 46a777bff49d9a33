"""Right programs in other people's conventions. The tests plant mistakes in copies of them."""

import sys
from bisect import insort
from collections import defaultdict, deque
from heapq import heappop, heappush
from math import inf
from queue import PriorityQueue


def pairs_dijkstra(adj, n, start):
    dist, heap = [inf] * n, [(0, start)]
    while heap:
        d, u = heappop(heap)
        if dist[u] == inf:
            dist[u] = d
            for w, v in adj[u]:
                heappush(heap, (d + w, v))
    return dist


def route(edges, start, end):
    out = defaultdict(list)
    for u, v, w in edges:
        out[u].append((v, w))
    waiting, seen = PriorityQueue(), set()
    waiting.put((0, [start]))
    while not waiting.empty():
        cost, path = waiting.get()
        if path[-1] == end:
            return path, cost
        if path[-1] not in seen:
            seen.add(path[-1])
            for v, w in out[path[-1]]:
                waiting.put((cost + w, [*path, v]))
    raise ValueError("no route")


def from_one(n, edges, s):
    dist = [10**9] * (n + 1)
    dist[s] = 0
    for _ in range(n - 1):
        for u, v, w in edges:
            if dist[u] != 10**9:
                dist[v] = min(dist[v], dist[u] + w)
    if any(dist[u] != 10**9 and dist[u] + w < dist[v] for u, v, w in edges):
        return None
    return dist[1:]


class MatrixGraph:
    def __init__(self, vertices):
        self.size, self.graph = vertices, []

    def dijkstra(self, src):
        dist, left = [sys.maxsize] * self.size, set(range(self.size))
        dist[src] = 0
        while left:
            left.remove(u := min(left, key=dist.__getitem__))
            for v, w in enumerate(self.graph[u]):
                if w and dist[u] + w < dist[v]:
                    dist[v] = dist[u] + w
        print("Vertex  Distance")
        for v, d in enumerate(dist):
            print(v, "\t", d)


class Network:
    def __init__(self):
        self.links = defaultdict(list)

    def add_edge(self, a, b):
        self.links[a].append(b)
        self.links[b].append(a)

    def bfs(self, start):
        order = [start]
        for u in order:
            order += [v for v in dict.fromkeys(self.links[u]) if v not in order]
        return order


class Vertex:
    def __init__(self, name):
        self.name, self.adj, self.d, self.pi = name, [], inf, None


def object_bfs(s):
    s.d, queue = 0, deque([s])
    while queue:
        u = queue.popleft()
        for v in u.adj:
            if v.d == inf:
                v.d, v.pi = u.d + 1, u
                queue.append(v)


class ShortestPaths:
    def __init__(self, graph, s):
        self.dist_to, self.edge_to, changed = {s: 0}, {}, [s]
        for u in changed:
            for v, w in graph[u]:
                if self.dist_to[u] + w < self.dist_to.get(v, inf):
                    self.dist_to[v], self.edge_to[v] = self.dist_to[u] + w, u
                    changed.append(v)


ROADS = {"x": ["y"], "y": []}
visited = ["x", "y"]


def global_dfs(node):
    visited.append(node)
    for other in ROADS[node]:
        if other not in visited:
            global_dfs(other)


def set_paths(graph, start, goal):
    queue, seen = [[start]], {start}
    for path in queue:
        if path[-1] == goal:
            return path
        new = graph[path[-1]] - seen
        seen |= new
        queue += [[*path, v] for v in new]
    return None


def networkx_bfs(g, source):
    dist, order = {source: 0}, [source]
    for u in order:
        for v in g.neighbors(u):
            if v not in dist:
                dist[v] = dist[u] + 1
                order.append(v)
    return dist


def matrix_prim(matrix):
    parent, key = [-1] * len(matrix), dict.fromkeys(range(len(matrix)), inf)
    while key:
        del key[u := min(key, key=key.get)]
        for v in key:
            if 0 < matrix[u][v] < key[v]:
                key[v], parent[v] = matrix[u][v], u
    return parent


def tree_weight(n, edges):
    label, total = list(range(n)), 0
    for w, u, v in sorted(edges):
        a, b = label[u], label[v]
        if a != b:
            label, total = [a if x == b else x for x in label], total + w
    return total


def stack_dfs(graph, source):
    order, stack = {}, [source]
    while stack:
        u = stack.pop()
        if u not in order:
            order[u] = None
            stack.extend(graph[u])
    return list(order)


def rereading_dfs(graph, source):
    prev, stack = {source: None}, [source]
    while stack:
        for v in graph[stack[-1]]:
            if v not in prev:
                prev[v] = stack[-1]
                stack.append(v)
                break
        else:
            stack.pop()
    return prev


def finishing_sort(graph):
    order, seen = [], set()

    def visit(u):
        if u not in seen:
            seen.add(u)
            for v in graph[u]:
                visit(v)
            order.append(u)

    for u in graph:
        visit(u)
    return order[::-1]


def rounds(graph, source):
    dist = dict.fromkeys(graph, inf)
    dist[source] = 0
    edges = [(u, v, w) for u in graph for v, w in graph[u].items()]
    for _ in range(len(graph) - 1):
        for u, v, w in edges:
            if dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
    if any(dist[u] + w < dist[v] for u, v, w in edges):
        raise ValueError("negative cycle")
    return dist


def exists(grid, word):
    def walk(r, c, rest, used):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or (r, c) in used:
            return False
        around = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        goes_on = (walk(*cell, rest[1:], used | {(r, c)}) for cell in around)
        return grid[r][c] == rest[0] and (len(rest) == 1 or any(goes_on))

    return any(walk(r, c, word, set()) for r in range(len(grid)) for c in range(len(grid[0])))


class Solution:
    def findWords(self, board, words):
        return [word for word in words if len(word) > 2 and exists(board, word)]


class PrefixTree:
    def __init__(self):
        self.root = {}

    def insert(self, word):
        node = self.root
        for letter in word + "$":
            node = node.setdefault(letter, {})

    def search(self, word):
        return self.startsWith(word + "$")

    def startsWith(self, prefix):
        node = self.root
        for letter in prefix:
            if letter not in node:
                return False
            node = node[letter]
        return True


class MinHeap:
    def __init__(self):
        self.items = []

    def push(self, item):
        items, i = self.items, len(self.items)
        items.append(item)
        while i > 0 and items[i] < items[(i - 1) // 2]:
            items[i], items[(i - 1) // 2] = items[(i - 1) // 2], items[i]
            i = (i - 1) // 2

    def pop(self):
        items, i = self.items, 0
        items[0], items[-1] = items[-1], items[0]
        top = items.pop()
        while (child := 2 * i + 1) < len(items):
            if child + 1 < len(items) and items[child + 1] < items[child]:
                child += 1
            if items[i] <= items[child]:
                break
            items[i], items[child] = items[child], items[i]
            i = child
        return top


class Tasks:
    def __init__(self):
        self.entries = []

    def put(self, task):
        self.entries.append(task)

    def get(self):
        self.entries.remove(best := min(self.entries))
        return best


class DisjointSets:
    def __init__(self, n):
        self.parent = list(range(n))

    def find(self, v):
        while self.parent[v] != v:
            self.parent[v] = self.parent[self.parent[v]]
            v = self.parent[v]
        return v

    def union(self, a, b):
        self.parent[self.find(a)] = self.find(b)


class Merging:
    def __init__(self, items):
        self.group = {item: [item] for item in items}

    def find(self, item):
        return self.group[item][0]

    def union(self, a, b):
        a, b = self.group[a], self.group[b]
        if a is not b:
            small, large = sorted((a, b), key=len)
            large += small
            self.group.update(dict.fromkeys(small, large))


class SortedQueue:
    def __init__(self):
        self.items = []

    def push(self, item):
        insort(self.items, item)

    def pop(self):
        return self.items.pop(0)


def kahn(graph):
    waiting = dict.fromkeys(graph, 0)
    for u in graph:
        for v in graph[u]:
            waiting[v] += 1
    ready, order = deque(v for v in graph if not waiting[v]), []
    while ready:
        order.append(u := ready.popleft())
        for v in graph[u]:
            waiting[v] -= 1
            if not waiting[v]:
                ready.append(v)
    return order
