"""The code that opens a student's paper in the browser: on a slip, or on the paper itself."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.frame import title
from eigenpaper.documents.slips import CUT_LINE
from eigenpaper.gradebook.entries import Seat
from eigenpaper.notation.blocks import Booklet, Document, Item, Masthead, Paragraph
from eigenpaper.paper import Paper
from eigenpaper.wording.words import Words, codes


def with_code(compose: Callable[[Words], Booklet], code: str, words: Words) -> Booklet:
    """The booklet, with the code beside the name and the roll."""
    booklet, field = compose(words), (words.text("online.slip.field"), code)
    blocks = (
        replace(block, fields=(*block.fields, field)) if isinstance(block, Masthead) else block
        for block in booklet.blocks
    )
    return replace(booklet, blocks=tuple(blocks))


def code_slips(paper: Paper, seats: Sequence[Seat]) -> Document:
    words = Words(codes(paper.lang)[-1])
    booklet = in_language(paper.lang, partial(_booklet, paper, seats))
    return Document(title(paper, words), words.lang, (booklet,), dense=True, tagged=False)


def _booklet(paper: Paper, seats: Sequence[Seat], words: Words) -> Booklet:
    def slip(seat: Seat) -> Item:
        whose = {"roll": seat.roll, "name": seat.name, "set": seat.set}
        lines = (
            Paragraph(words.say("online.slip.heading", title=title(paper, words), **whose)),
            Paragraph(words.say("online.slip.code", code=seat.code)),
            Paragraph((CUT_LINE,), aside=True),
        )
        return Item("", lines, whole=True)

    return Booklet(tuple(map(slip, seats)))
