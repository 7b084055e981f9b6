"""A formula that fits any screen. Browsers never break MathML, so a long formula is set as several.

What MathML cannot break at all is set with CSS round smaller formulas: the top of a fraction wraps
above its bar, and the entries of a matrix wrap in their places.
"""

from functools import lru_cache

from markupsafe import escape

from eigenpaper.notation.tree import Grid, Node, Quotient
from eigenpaper.notation.writers.breaking import loosened, pieces, width
from eigenpaper.notation.writers.mathml import mathml
from eigenpaper.notation.writers.plain import plain

PHONE = 12  # ems left for a formula in a part of a question, on a screen 360 pixels wide
_CELL_GAP = 0.9  # ems


@lru_cache(maxsize=4096)
def maths(node: Node, room: float = PHONE) -> str:
    return "<wbr>".join(_piece(piece, room) for piece in _smallest_pieces(node, room))


def _smallest_pieces(node: Node, room: float) -> list[Node]:
    return [part for piece in pieces(node, room) for part in loosened(piece, room)]


def _piece(node: Node, room: float) -> str:
    if width(node) <= room:
        return mathml(node)
    if isinstance(node, Quotient):
        halves = "".join(f"<span>{maths(half, room)}</span>" for half in (node.top, node.bottom))
        return _spoken(node, "ep-fraction", "", halves)
    if isinstance(node, Grid):
        return _grid(node, room)
    return f'<span class="ep-wide" style="--ems:{width(node):.0f}">{mathml(node)}</span>'


def _grid(grid: Grid, room: float) -> str:
    columns = list(zip(*grid.rows, strict=True))
    cell_room = room / len(columns)
    least = sum(
        max(width(piece) for cell in column for piece in _smallest_pieces(cell, cell_room))
        + _CELL_GAP
        for column in columns
    )
    cells = "".join(f"<span>{maths(cell, cell_room)}</span>" for row in grid.rows for cell in row)
    kind = "ep-determinant" if grid.brackets == "||" else "ep-matrix"
    return _spoken(grid, f"ep-wide {kind}", f"--ems:{least:.0f};--by:{len(columns)}", cells)


def _spoken(node: Node, classes: str, style: str, inside: str) -> str:
    """A screen reader would take it for separate formulas, so it gets the whole as text."""
    return (
        f'<span class="{classes}" style="{style}" role="math" aria-label="{escape(plain(node))}">'
        f"{inside}</span>"
    )
