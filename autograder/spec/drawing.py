"""Small SVG figures for problems: cheap to draw by the thousand, and legible in black and white."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from typing import Any

from autograder.spec.wording import show
from helpers.problems.variant import Block

# A style is an index into these, so that color never stands alone.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#222")
DASHES = ("none", "7 4", "2 3", "9 3 2 3", "none")
SHAPES = ("circle", "triangle", "square", "diamond", "cross")
MARKERS = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m0-6l5.5 10h-11z",
    "m-4-4h8v8h-8z",
    "m0-6l6 6-6 6-6-6z",
    "m-5-3l2-2 3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3z",
)
SHADES = ("#fff", "#f0c9a0", "#9fcdbd", "#ddd")
INK, BLACK = "#222", 4
LEFT, TOP, BOTTOM, RIGHT, KEY = 50, 14, 42, 18, 104
FONT = "Helvetica,Arial,Liberation Sans,DejaVu Sans,sans-serif"

Point = Sequence[Any] | Any  # a pair, in any container


class Plot:
    """Axes with a grid line at each tick. An axis is (low, high, step); a step of 0 hides it."""

    def __init__(
        self,
        x: tuple[float, float, float],
        y: tuple[float, float, float],
        x_label: str = "",
        y_label: str = "",
        size: tuple[int, int] = (240, 240),
    ) -> None:
        self.x, self.y, self.size = x, y, size
        self.titles = x_label, y_label
        self.under: list[str] = []
        self.parts: list[str] = []
        self.keys = 0

    def points(
        self, points: Iterable[Point], style: int = 0, names: Iterable[Any] = (), key: str = ""
    ) -> None:
        """Markers of shape `SHAPES[style]`, each with its name. `key` adds a line to the legend."""
        spots = [self._at(point) for point in points]
        for (x, y), name in zip(spots, names):
            self.parts.append(_text(x + 6, y - 6, show(name), "start"))
        if key:
            spots.append(self._key(key))
        path = "".join(f"M{x:g} {y:g}{MARKERS[style]}" for x, y in spots)
        self.parts.append(f'<path d="{path}" fill="{COLORS[style]}"/>')

    def curve(self, points: Iterable[Point], style: int = 0, key: str = "") -> None:
        """Straight lines through the points. Style `BLACK` suits an edge or a boundary."""
        path = "M" + " ".join("{:g} {:g}".format(*self._at(point)) for point in points)
        if key:
            x, y = self._key(key)
            path += f"M{x - 12:g} {y:g}h24"
        self._stroke(path, style)

    def circle(self, center: Point, radius: float, style: int = BLACK) -> None:
        """Round only if both axes have one scale."""
        (x, y), r = self._at(center), round(radius * self.size[0] / (self.x[1] - self.x[0]), 1)
        arc = f"a{r:g} {r:g} 0 1 0"
        self._stroke(f"M{x - r:g} {y:g}{arc} {2 * r:g} 0{arc} {-2 * r:g} 0", style)

    def bars(self, positions: Iterable[Any], heights: Iterable[Any], width: float = 0.7) -> None:
        boxes = ((x - width / 2, 0, x + width / 2, h) for x, h in zip(positions, heights))
        self.under.append(f'<path d="{"".join(map(self._box, boxes))}" fill="#8fbfdc"/>')

    def regions(self, grid: Any) -> None:
        """Shades the whole plot by `grid[row][column]`, a style. Row 0 is the lowest."""
        wide, high = (self.x[1] - self.x[0]) / len(grid[0]), (self.y[1] - self.y[0]) / len(grid)
        paths: dict[int, str] = {}
        for i, row in enumerate(grid):
            x, y = self.x[0], self.y[0] + i * high
            for style, run in groupby(map(int, row)):
                start, x = x, x + wide * len(list(run))
                paths[style] = paths.get(style, "") + self._box((start, y, x, y + high))
        self.under += [f'<path d="{d}" fill="{SHADES[s]}"/>' for s, d in paths.items() if s]

    def shade(self, polygons: Iterable[Iterable[Point]], style: int = 1) -> None:
        """As one shape, so that no seam shows where two polygons meet."""
        outlines = (" ".join("{:g} {:g}".format(*self._at(p)) for p in one) for one in polygons)
        path = "".join(f"M{outline}z" for outline in outlines)
        self.under.append(f'<path d="{path}" fill="{SHADES[style]}"/>')

    def text(self, point: Point, text: Any, below: bool = False) -> None:
        x, y = self._at(point)
        self.parts.append(_text(x, y + (17 if below else 4), show(text)))

    def figure(self, alt: str) -> Block:
        """`alt` gives the data, so that the problem can be worked from it, and not the answer."""
        (wide, high), (x_title, y_title) = self.size, self.titles
        width, height = LEFT + wide + RIGHT + KEY * bool(self.keys), TOP + high + BOTTOM
        grid, labels = "", ""
        for tick in _ticks(*self.x):
            x = self._at((tick, 0))[0]
            grid += f"M{x:g} {TOP}v{high}"
            labels += _text(x, TOP + high + 17, show(tick)) * _has_room(tick, self.x, wide / 23)
        for tick in _ticks(*self.y):
            y = self._at((0, tick))[1]
            grid += f"M{LEFT} {y:g}h{wide}"
            labels += _text(LEFT - 8, y + 4, show(tick), "end") * _has_room(tick, self.y, high / 14)
        axes = f"M{LEFT} {TOP}v{high}" * bool(self.y[2])
        axes += f"M{LEFT} {TOP + high}h{wide}" * bool(self.x[2])
        labels += _text(LEFT + wide / 2, height - 7, x_title)
        labels += f'<g transform="rotate(-90)">{_text(-TOP - high / 2, 14, y_title)}</g>'
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" font-family="{FONT}" font-size="12" '
            f'text-anchor="middle" fill="{INK}">'
            # Its own background keeps it legible in a dark theme.
            f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(self.under)}'
            f'<path d="{grid}" stroke="#000" stroke-opacity=".2" fill="none"/>'
            f'<path d="{axes}" stroke="{INK}" fill="none"/>{labels}{"".join(self.parts)}</svg>'
        )
        return {"type": "figure", "svg": svg, "width": width, "alt": alt}

    def _at(self, point: Point) -> tuple[float, float]:
        x = (float(point[0]) - self.x[0]) / (self.x[1] - self.x[0]) * self.size[0]
        y = (self.y[1] - float(point[1])) / (self.y[1] - self.y[0]) * self.size[1]
        # The nudge keeps exact halves from rounding differently on different platforms.
        return round(LEFT + x + 1e-6, 1), round(TOP + y + 1e-6, 1)

    def _box(self, corners: tuple[float, float, float, float]) -> str:
        (left, low), (right, high) = self._at(corners[:2]), self._at(corners[2:])
        return f"M{left:g} {low:g}H{right:g}V{high:g}H{left:g}z"

    def _stroke(self, path: str, style: int) -> None:
        look = f'stroke="{COLORS[style]}" stroke-dasharray="{DASHES[style]}" stroke-width="1.8"'
        self.parts.append(f'<path d="{path}" {look} fill="none"/>')

    def _key(self, text: str) -> tuple[float, float]:
        x, y = LEFT + self.size[0] + RIGHT + 14, TOP + 8 + 20 * self.keys
        self.keys += 1
        self.parts.append(_text(x + 17, y + 4, text, "start"))
        return x, y


def dendrogram(
    Z: Any, names: Sequence[str], step: float = 1, y_label: str = "height", top: float = 0
) -> Block:
    """`Z` is a linkage matrix. Heights that are multiples of `step` fall on grid lines.

    The axis goes past `top`, if the tree does not.
    """
    members = [[i] for i in range(len(names))]
    for a, b, *_ in Z:
        members.append(members[int(a)] + members[int(b)])
    top = (math.floor(max(top, *(row[2] for row in Z)) / step + 1e-9) + 1) * step
    plot = Plot((-0.7, len(names) - 0.3, 0), (0, top, step), "", y_label, (34 * len(names), 220))
    nodes = [(float(members[-1].index(i)), 0.0) for i in range(len(names))]
    for node, name in zip(nodes, names):
        plot.text(node, name, below=True)
    joins = []
    for a, b, height, *_ in Z:
        left, right = nodes[int(a)], nodes[int(b)]
        plot.curve([left, (left[0], height), (right[0], height), right], BLACK)
        nodes.append(((left[0] + right[0]) / 2, height))
        one, other = (" ".join(names[i] for i in members[int(side)]) for side in (a, b))
        joins.append(f"{one} joins {other} at {show(height)}")
    return plot.figure(f"A dendrogram. {'; '.join(joins)}.")


def _ticks(low: float, high: float, step: float) -> list[float]:
    if not step:
        return []
    return [
        i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def _has_room(tick: float, axis: tuple[float, float, float], room: float) -> bool:
    """Where ticks crowd, only every second or third has a number."""
    low, high, step = axis
    return round(tick / step) % math.ceil((high - low) / step / room) == 0


def _text(x: float, y: float, text: str, anchor: str = "") -> str:
    anchored = f' text-anchor="{anchor}"' if anchor else ""
    return f'<text x="{x:g}" y="{y:g}"{anchored}>{escape(text)}</text>' if text else ""
