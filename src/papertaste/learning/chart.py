"""Draws a line chart of percentages as a self-contained SVG, for a light or a dark page."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

_WIDTH, _HEIGHT = 640, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 600, 60, 248
_STROKES = ('stroke="#2f81c4"', 'stroke="#c77700" stroke-dasharray="6 4"')
_MAX_LABELS = 6


def line_chart(title: str, labels: Sequence[str], series: Mapping[str, Sequence[float]]) -> str:
    """Draw one or two series. Each has a value from 0 to 1 for every label."""
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img"'
            ' font-family="system-ui, sans-serif" font-size="12" fill="currentColor">',
            f"<title>{escape(title)}</title>",
            f'<text x="4" y="18" font-size="14" font-weight="600">{escape(title)}</text>',
            *_draw_axes(labels),
            *(
                part
                for line in zip(range(2), series.items(), strict=False)
                for part in _draw_line(*line)
            ),
            "</svg>",
        ]
    )


def _x(index: int, count: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * (index / (count - 1) if count > 1 else 0.5), 1)


def _y(share: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def _draw_axes(labels: Sequence[str]) -> Iterator[str]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path d="M{_LEFT} {_y(share)}H{_RIGHT}" stroke="currentColor" opacity="0.15"/>'
        yield f'<text x="{_LEFT - 8}" y="{_y(share) + 4}" text-anchor="end">{share:.0%}</text>'
    for index in range(0, len(labels), len(labels) // (_MAX_LABELS + 1) + 1):
        where = f'x="{_x(index, len(labels))}" y="{_BOTTOM + 22}" text-anchor="middle"'
        yield f"<text {where}>{escape(labels[index])}</text>"


def _draw_line(number: int, series: tuple[str, Sequence[float]]) -> Iterator[str]:
    (name, shares), stroke, left = series, _STROKES[number], _LEFT + 240 * number
    points = [(_x(index, len(shares)), _y(share)) for index, share in enumerate(shares)]
    path = " ".join(f"{x} {y}" for x, y in points)
    yield f'<path d="M{left} 38h24M{path}" fill="none" stroke-width="2" {stroke}/>'
    yield f'<text x="{left + 30}" y="42">{escape(name)}</text>'
    colour = stroke.split('"')[1]
    yield from (f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in points)
