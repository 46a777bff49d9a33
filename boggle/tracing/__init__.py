"""Watch any Python function from outside: count its steps, record them, or cut it short.

A comment names a step, and the function needs no other change:

    heappush(heap, (dist[v], v))  # step: relax
"""

from boggle.tracing.counting import OutOfLines, count_steps, line_budget

__all__ = ["OutOfLines", "count_steps", "line_budget"]
