"""Read back what a `draw_` function drew: its shapes, and the pixels that they gave."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from boggle.viz.shapes.drawing import LOOKS
from boggle.viz.shapes.painting import tint


class Drawn:
    def __init__(self, draw, *args, size=(6, 6), dpi=100, **options):
        self.ax = Figure(figsize=size, dpi=dpi, layout="constrained").add_subplot()
        assert draw(*args, ax=self.ax, **options) is None
        canvas = FigureCanvasAgg(self.ax.figure)
        canvas.draw()
        self.pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3] / 255

    def shapes(self, kind, look=None):
        parts = self.ax.artists[0].drawing.at(0)
        return [part.shape for part, its in parts if part.kind == kind and look in (None, its)]

    def colour(self, point):
        x, y = self.ax.transData.transform((point.real, -point.imag))
        return self.pixels[int(y), int(x)]

    def look(self, box):
        """Which look fills a box, judged near its corner, clear of its letters and arrows."""
        seen = self.colour(box.centre + complex(0.38 * box.size.real, 0.2 * box.size.imag))
        return next((look for look in LOOKS if np.allclose(seen, tint(look), atol=0.003)), None)
