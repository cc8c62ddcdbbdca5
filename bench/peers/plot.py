"""The results as SVG: time against size, on logarithmic axes, a panel for each kind of work."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from results import BLS12_381, BN254, CURVE_NAMES, Key, Results

COLUMNS = 2
WIDTH, HEIGHT = 460, 270
LEFT, RIGHT, TOP, BOTTOM = 64, 132, 44, 34
HEADER = 36
LABEL_HEIGHT = 14
LARGEST_PROOF = 20
INK, FAINT, GRID = "#1f2328", "#59636e", "#e3e6ea"

PANELS = (
    ("G1 MSM", "msm-g1", BN254),
    ("G1 MSM", "msm-g1", BLS12_381),
    ("Warm proof", "proof", BN254),
    ("Warm proof", "proof", BLS12_381),
    ("NTT on the device", "ntt", BN254),
    ("Proof as a whole process", "process", BN254),
)


class Style(NamedTuple):
    who: str
    label: str
    colour: str
    dashed: bool = False
    figure: str = "ms"


# Okabe and Ito's colours, which stay apart for colour-blind readers. Later lines are drawn on top.
STYLES = (
    Style("sppark", "sppark", "#d55e00"),
    Style("sppark", "sppark, tuned", "#d55e00", dashed=True, figure="tuned_ms"),
    Style("rapidsnark", "rapidsnark", "#d55e00"),
    Style("snarkjs", "snarkjs", "#009e73"),
    Style("wezk-cpu", "wezk, CPU", "#0072b2", dashed=True),
    Style("wezk-gpu", "wezk, GPU", "#0072b2"),
    Style("wezk", "wezk", "#0072b2"),
)

Series = dict[Style, list[tuple[int, float]]]


def _series(results: Results, work: str, curve: str) -> Series:
    """Each line's points, within the range of sizes at which wezk was tried."""
    keys = [key for key in results.outcomes if key.who.startswith("wezk") and not key.circuit]
    if work == "proof":  # The peers stop here.
        keys = [key for key in keys if key.log_n <= LARGEST_PROOF]
    sizes = [key.log_n for key in keys if (key.work, key.curve) == (work, curve)]
    series: Series = {}
    for style in STYLES:
        for log_n in range(min(sizes, default=0), max(sizes, default=-1) + 1):
            if ms := results.figure(Key(style.who, work, curve, log_n), style.figure):
                series.setdefault(style, []).append((log_n, ms))
    return series


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{words}</text>'


@dataclass
class Axes:
    sizes: range
    decades: range

    @classmethod
    def around(cls, series: Series) -> "Axes":
        sizes = [log_n for points in series.values() for log_n, _ in points]
        logs = [math.log10(ms) for points in series.values() for _, ms in points]
        decades = range(math.floor(min(logs)), math.floor(max(logs)) + 2)
        return cls(range(min(sizes), max(sizes) + 1), decades)

    def x(self, log_n: int) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (log_n - self.sizes[0] + 0.25) / (
            len(self.sizes) - 0.5
        )

    def y(self, ms: float) -> float:
        share = (math.log10(ms) - self.decades[0]) / (len(self.decades) - 1)
        return HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * share

    def draw(self) -> Iterator[str]:
        for decade in self.decades:
            ms = 10.0**decade
            yield f'<path d="M{LEFT} {self.y(ms):.1f}H{WIDTH - RIGHT}" stroke="{GRID}"/>'
            label = f"{ms / 1000:g} s" if ms >= 1000 else f"{ms:g} ms"
            yield _text(LEFT - 8, self.y(ms) + 4, label, 'text-anchor="end"')
        for log_n in self.sizes:
            power = f'2<tspan dy="-5" font-size="9">{log_n}</tspan>'
            yield _text(self.x(log_n), HEIGHT - BOTTOM + 20, power, 'text-anchor="middle"')


def _line(axes: Axes, style: Style, points: list[tuple[int, float]]) -> Iterator[str]:
    places = [(f"{axes.x(log_n):.1f}", f"{axes.y(ms):.1f}") for log_n, ms in points]
    stroke = f'stroke="{style.colour}" stroke-width="2"'
    dashes = ' stroke-dasharray="5 4"' if style.dashed else ""
    yield f'<polyline points="{" ".join(map(",".join, places))}" fill="none" {stroke}{dashes}/>'
    for x, y in places:
        fill = "white" if style.dashed else style.colour
        yield f'<circle cx="{x}" cy="{y}" r="2.5" fill="{fill}" {stroke}/>'


def _labels(axes: Axes, series: Series) -> Iterator[str]:
    """A name after the end of each line, raised if it would overlap the one below."""
    y = math.inf
    for style in sorted(series, key=lambda style: series[style][-1][1]):
        log_n, ms = series[style][-1]
        y = min(y - LABEL_HEIGHT, axes.y(ms) + 4)
        weight = "bold" if style.who.startswith("wezk") else "normal"
        yield _text(
            axes.x(log_n) + 10, y, style.label, f'fill="{style.colour}" font-weight="{weight}"'
        )


def _panel(title: str, series: Series) -> Iterator[str]:
    axes = Axes.around(series)
    yield _text(LEFT, TOP - 18, title, f'fill="{INK}" font-size="14" font-weight="bold"')
    yield from axes.draw()
    for style, points in series.items():
        yield from _line(axes, style, points)
    yield from _labels(axes, series)


def svg(results: Results) -> str:
    panels = [
        (f"{title}, {CURVE_NAMES[curve]}", series)
        for title, work, curve in PANELS
        if (series := _series(results, work, curve))
    ]
    width, height = COLUMNS * WIDTH, HEADER + math.ceil(len(panels) / COLUMNS) * HEIGHT
    caption = escape(
        f"Time against size on {results.machine.get('GPU', 'this machine')}. Lower is faster."
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        f' viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="{FAINT}">',
        f"<title>{caption}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        _text(LEFT, 24, caption, 'font-size="14"'),
    ]
    for index, (title, series) in enumerate(panels):
        row, column = divmod(index, COLUMNS)
        lines.append(f'<g transform="translate({column * WIDTH} {HEADER + row * HEIGHT})">')
        lines += [*_panel(title, series), "</g>"]
    return "\n".join([*lines, "</svg>"]) + "\n"
