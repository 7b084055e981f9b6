"""Documents as blocks. Each format's writer lays these out, and adds no words of its own.

A question's blocks are stored in `paper.json`: changing a tag or field changes its format.
"""

from __future__ import annotations

from msgspec import Struct

from eigenpaper.notation.checking import Checker
from eigenpaper.notation.tree import Node
from eigenpaper.notation.writers.plain import plain


class Strong(Struct, frozen=True, array_like=True, tag="strong"):
    text: str


class Literal(Struct, frozen=True, array_like=True, tag="literal"):
    """Code, or what a student typed, in a fixed-width face."""

    text: str


Span = str | Strong | Literal | Node
Spans = tuple[Span, ...]
Point = tuple[float, float]


class _Block(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Paragraph(_Block, frozen=True):
    spans: Spans
    aside: bool = False  # smaller: a note to the marker, a caption


class Heading(_Block, frozen=True):
    spans: Spans
    level: int = 1  # 1 is centred, like "Section A"; 2 starts at the margin
    joins: bool = False  # like OR: what stands before it and after it share a page


class Formulas(_Block, frozen=True):
    """Displayed maths: one formula, or several side by side, wrapping where the line is full."""

    items: tuple[Node, ...]


class Table(_Block, frozen=True):
    header: tuple[Spans, ...]
    rows: tuple[tuple[Spans, ...], ...]
    prose: bool = False  # cells hold sentences: full width and flush left, rather than centred


class Code(_Block, frozen=True):
    text: str


class Series(Struct, frozen=True, omit_defaults=True):
    """Points that share a marker. A named series appears in the legend."""

    points: tuple[Point, ...]
    name: str = ""
    labels: tuple[str, ...] = ()


class Line(Struct, frozen=True, omit_defaults=True):
    """Drawn right across the plot."""

    through: Point
    direction: Point
    name: str = ""
    dashed: bool = False


class Turning(Struct, frozen=True):
    """Lets the reader of a web page turn a plot's line, and watch the variance along it."""

    divisor: int
    peak: Point  # the direction of most variance
    peak_name: str
    # The wording of its controls.
    angle: str
    along: str
    across: str
    curve: str
    how: str
    to_peak: str


class Scatter(_Block, frozen=True):
    """Both axes have one scale, so that perpendicular lines look it."""

    alt: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    lines: tuple[Line, ...] = ()
    links: tuple[tuple[Point, Point], ...] = ()  # thin strokes, as from a point to its projection
    turning: Turning | None = None


class Chart(_Block, frozen=True):
    """A value for each name: joined dots for a scree plot, or bars."""

    alt: str
    x_label: str
    y_label: str
    names: tuple[str, ...]
    values: tuple[float, ...]
    bars: bool = False


class Choices(_Block, frozen=True):
    """An MCQ's options, each with its printed letter, as many to a line as fit."""

    letters: tuple[str, ...]
    options: tuple[Spans, ...]


class Item(_Block, frozen=True):
    """A question, part or step: a hanging label, and marks in the right margin. Items nest."""

    label: str
    blocks: Blocks
    marks: str = ""
    whole: bool = False  # never split between pages


class Beside(_Block, frozen=True):
    """Blocks with a figure or a small table to their right, or under them on a narrow screen."""

    blocks: Blocks
    side: Block


class Fold(_Block, frozen=True):
    """Closed until the reader opens it. On paper it is simply printed."""

    summary: Spans
    blocks: Blocks


class Space(_Block, frozen=True):
    """Room for the student's working: lines on paper, and on a web page boxes that check it."""

    lines: int
    checker: Checker | None = None


class Masthead(_Block, frozen=True):
    """The top of a first page: centred titles, then rows of facts spread between the margins."""

    title: str
    above: str = ""
    below: str = ""
    facts: tuple[tuple[str, ...], ...] = ()
    fields: tuple[tuple[str, str], ...] = ()  # a caption, and its value or "" for a line to fill in


Block = (
    Paragraph
    | Heading
    | Formulas
    | Table
    | Code
    | Scatter
    | Chart
    | Choices
    | Item
    | Beside
    | Fold
    | Space
    | Masthead
)
Blocks = tuple[Block, ...]

# Stand in a booklet's footer, or in any text, for numbers that only the typesetter knows.
PAGE, PAGES = "\ue010", "\ue011"


class Booklet(Struct, frozen=True):
    """What one person is handed. Its pages are numbered from 1, and it starts on a new page."""

    blocks: Blocks
    footer: str = ""


class Document(Struct, frozen=True):
    title: str
    lang: str
    booklets: tuple[Booklet, ...]  # a PDF has one, and several PDFs are bound together
    dense: bool = False  # fractions within a line are small, for solutions and keys
    tagged: bool = True  # with structure and text alternatives, for a screen reader

    @property
    def duplex(self) -> bool:
        """Each of several booklets starts on a fresh sheet, even when printed on both sides."""
        return len(self.booklets) > 1


def as_text(spans: Spans) -> str:
    return "".join(map(_span_text, spans))


def _span_text(span: Span) -> str:
    if isinstance(span, str):
        return span
    return span.text if isinstance(span, Strong | Literal) else plain(span)
