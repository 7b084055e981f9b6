"""Answer sheets in PDF. Nothing flows: each thing is put at its place, in millimetres."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import segno
from markupsafe import Markup

from eigenpaper import sheet_plan
from eigenpaper.sheet_plan import MARKER_SIZE, MARKERS, Box, Point
from eigenpaper.templates import pdf
from eigenpaper.templates.typst_source import filled

# The sixteen inner squares of each marker, row by row, with a 1 for white.
_MARKER_BITS = (0xB532, 0x0F9A, 0x332D, 0x9946, 0x549E, 0x79CD, 0x9E2E, 0xC4F2, 0xFEDA, 0xCF56)


class Caption(NamedTuple):
    """Text that shrinks, if it must, to fit its room."""

    text: str
    x: float
    y: float
    width: float
    height: float
    size: float  # in points
    bold: bool = False
    align: str = "left"


class Layer(NamedTuple):
    """Some of what is on a page. A layer that many pages share is typeset once."""

    captions: tuple[Caption, ...] = ()
    lines: tuple[tuple[Point, ...], ...] = ()
    strikes: tuple[tuple[Point, ...], ...] = ()  # lines as thick as a pen's
    rings: tuple[Point, ...] = ()  # bubbles
    discs: tuple[Point, ...] = ()  # filled bubbles
    numbers: tuple[tuple[Box, str], ...] = ()


class PrintedPage(NamedTuple):
    code: str
    layers: Sequence[Layer]


def write(copies: Sequence[Sequence[PrintedPage]], title: str) -> bytes:
    """Each copy is one student's pages."""
    layers = dict.fromkeys(layer for copy in copies for page in copy for layer in page.layers)
    source = filled(
        "answer_sheet.typ",
        title=title,
        copies=copies,
        layers={layer: number for number, layer in enumerate(layers)},
        two_sided=any(len(copy) > 1 for copy in copies),
        plan=sheet_plan,
        markers=_markers(),
        qr_code=_qr_code,
    )
    return pdf.typeset(source)


def _markers() -> Markup:
    """An SVG path of all ten. Each has a black border, one square wide."""
    side = MARKER_SIZE / 6
    squares = []
    for (x, y), bits in zip(MARKERS, _MARKER_BITS, strict=True):
        white = {divmod(place, 4) for place, bit in enumerate(f"{bits:016b}") if bit == "1"}
        squares += [
            (x + column * side, y + row * side)
            for row in range(6)
            for column in range(6)
            if (row - 1, column - 1) not in white
        ]
    return _path(squares, side)


def _qr_code(text: str) -> Markup:
    """An SVG path, 21 units square."""
    rows = segno.make_qr(text, version=1, error="M", mask=0).matrix
    return _path(((x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark), 1)


def _path(corners: Iterable[Point], side: float) -> Markup:
    return Markup("".join(f"M{x:g} {y:g}h{side:g}v{side:g}h-{side:g}z" for x, y in corners))
