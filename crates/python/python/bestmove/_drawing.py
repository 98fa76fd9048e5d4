"""A board with a caption, as SVG."""

from __future__ import annotations

from typing import Any

from ._native import markup

# The position as plain text, and as shapes if it has any: `width`, `height` and `elements`.
Board = tuple[str, dict[str, Any] | None]

MARGIN = 10
LETTER_WIDTH = 8.5
LINE_HEIGHT = 18
LONGEST_LINE = 120


def svg(board: Board, caption: list[str]) -> str:
    picture, shapes = board
    lines = caption if shapes else [*picture.expandtabs().splitlines(), "", *caption]
    lines = [it if len(it) <= LONGEST_LINE else it[: LONGEST_LINE - 3] + "..." for it in lines]
    top = MARGIN + (shapes["height"] if shapes else 0)
    text_width = round(max(map(len, lines)) * LETTER_WIDTH)
    width = 2 * MARGIN + max(text_width, shapes["width"] if shapes else 0)
    height = top + len(lines) * LINE_HEIGHT + MARGIN
    texts = "".join(
        f'<text x="{MARGIN}" y="{top + row * LINE_HEIGHT}" style="white-space:pre"'
        f' xml:space="preserve">{markup(line)}</text>'
        for row, line in enumerate(lines, 1)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="monospace" font-size="14" fill="#1a1a1a">'
        '<rect width="100%" height="100%" fill="white"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{shapes["elements"] if shapes else ""}</g>'
        f"{texts}</svg>"
    )
