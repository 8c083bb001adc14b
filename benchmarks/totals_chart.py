"""Real against simulated first-innings totals, as an SVG with a panel for each pack."""

from collections import Counter
from html import escape

COLUMNS, PANEL_WIDTH, PANEL_HEIGHT = 3, 310, 215
LEFT, TOP, WIDTH, HEIGHT = 42, 40, 250, 135  # of the plot within a panel
REAL, SIMULATED, INK = "#c9bf9f", "#1d5c3f", "#22201b"


def draw_totals(totals: dict[str, tuple[list[int], list[int]]]) -> str:
    parts = [*(_panel(title, *pair) for title, pair in totals.items()), _key()]
    width, height = COLUMNS * PANEL_WIDTH, -(-len(parts) // COLUMNS) * PANEL_HEIGHT
    placed = "\n".join(
        f'<g transform="translate({place % COLUMNS * PANEL_WIDTH} {place // COLUMNS * PANEL_HEIGHT})">{part}</g>'
        for place, part in enumerate(parts)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" '
        f'font-size="11" fill="{INK}" role="img">\n<title>Real and simulated first-innings totals</title>\n'
        f'<rect width="{width}" height="{height}" fill="#fffdf7"/>\n{placed}\n</svg>\n'
    )


def _panel(title: str, real: list[int], simulated: list[int]) -> str:
    band = next(size for size in (20, 40, 60, 100, 1000) if max(real) < 16 * size)
    bands = max(*real, *simulated) // band + 1
    theirs, ours = (
        [100 * Counter(total // band for total in totals)[place] / len(totals) for place in range(bands)]
        for totals in (real, simulated)
    )
    most, step, base = 10 * (int(max(*theirs, *ours)) // 10 + 1), WIDTH / bands, TOP + HEIGHT

    def level(percent: float) -> float:
        return round(base - HEIGHT * percent / most, 1)

    parts = [f'<text x="{LEFT}" y="24" font-size="12" font-weight="bold">{escape(title)}</text>']
    for percent in range(0, most + 1, 10):
        parts.append(f'<path d="M{LEFT} {level(percent)}h{WIDTH}" stroke="#e6e1d2"/>')
        parts.append(f'<text x="{LEFT - 5}" y="{level(percent) + 4}" text-anchor="end">{percent}%</text>')
    for place, percent in enumerate(theirs):
        left = LEFT + place * step
        parts.append(f'<path d="M{left + 1:.1f} {base}V{level(percent)}h{step - 2:.1f}V{base}z" fill="{REAL}"/>')
        if place % 3 == 0:
            parts.append(f'<text x="{left:.1f}" y="{base + 15}" text-anchor="middle">{place * band}</text>')
    points = " ".join(f"{LEFT + (place + 0.5) * step:.1f},{level(percent)}" for place, percent in enumerate(ours))
    return "".join(parts) + f'<polyline points="{points}" fill="none" stroke="{SIMULATED}" stroke-width="2.5"/>'


def _key() -> str:
    return (
        f'<text x="{LEFT}" y="70" font-size="12" font-weight="bold">Share of first innings, by total</text>'
        f'<rect x="{LEFT}" y="85" width="24" height="14" fill="{REAL}"/>'
        f'<text x="{LEFT + 32}" y="96">Real matches</text>'
        f'<path d="M{LEFT} 116h24" stroke="{SIMULATED}" stroke-width="2.5"/>'
        f'<text x="{LEFT + 32}" y="120">Stumped!, league rules</text>'
        f'<text x="{LEFT}" y="148">Real figures from Cricsheet</text>'
    )
