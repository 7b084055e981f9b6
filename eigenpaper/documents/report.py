"""The class report: how marks are spread, how each part worked, and what to teach again."""

from collections.abc import Iterator
from statistics import fmean, median

from eigenpaper.documents import frame
from eigenpaper.documents.notes import listed, notes
from eigenpaper.gradebook import analysis
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.notation.blocks import (
    Block,
    Booklet,
    Chart,
    Document,
    Heading,
    Paragraph,
    Spans,
    Table,
)
from eigenpaper.notation.build import halves
from eigenpaper.notation.tree import MINUS
from eigenpaper.pca.mistakes import phrase_key
from eigenpaper.wording.words import Words, codes

COMMONEST = 10
NONE = "–"


def report(work: Classwork) -> Document:
    words = Words(codes(work.lang)[-1])
    blocks = [frame.masthead(work.paper, None, words, words.text("results.report.title"))]
    sections = (_summary, _mistakes, _parts) if work.results else ()
    body = [block for section in (*sections, _notes) for block in section(work, words)]
    booklet = Booklet((*blocks, *body), frame.footer(None, words))
    return Document(frame.title(work.paper, words), words.lang, (booklet,), dense=True)


def _headers(words: Words, *keys: str) -> tuple[Spans, ...]:
    return tuple(words.say(f"results.report.{key}") for key in keys)


def _row(*cells: object) -> tuple[Spans, ...]:
    return tuple((str(cell),) for cell in cells)


def _summary(work: Classwork, words: Words) -> Iterator[Block]:
    # On a retry, papers differ in their marks, so that only percentages compare.
    worths = {result.set.marks for result in work.results}
    even = len(worths) == 1
    scores = [r.total if even else analysis.percentage(r) for r in work.results]
    figures = (f"{round(f(scores), 1):g}{'' if even else '%'}" for f in (fmean, median, min, max))
    out_of = halves(worths.pop()) if even else NONE
    yield Table(
        _headers(words, "present", "absent", "out_of", "mean", "median", "lowest", "highest"),
        (_row(len(scores), len(work.attendance.absent), out_of, *figures),),
    )
    if waiting := work.to_review:
        yield Paragraph(words.say("results.report.provisional", count=waiting))
    names = tuple(f"{tens}+" for tens in range(0, 100, 10))
    counts = analysis.distribution(work)
    bands = "; ".join(f"{name}: {count}" for name, count in zip(names, counts, strict=True))
    yield Chart(
        alt=words.text("results.report.chart", bands=bands),
        x_label=words.text("results.report.percentage"),
        y_label=words.text("results.report.students"),
        names=names,
        values=tuple(counts),
        bars=True,
    )


def _mistakes(work: Classwork, words: Words) -> Iterator[Block]:
    if tallies := analysis.tallies(work)[:COMMONEST]:
        yield Heading(words.say("results.report.mistakes"), 2)
        for tally in tallies:
            name = words.text(f"{phrase_key(tally.mistake)}.name")
            parts, count = ", ".join(tally.labels), len(tally.students)
            yield Paragraph(
                words.say("results.report.mistake", name=name, parts=parts, count=count)
            )
            yield Paragraph((listed(tally.students),), aside=True)


def _parts(work: Classwork, words: Words) -> Iterator[Block]:
    yield Heading(words.say("results.report.parts"), 2)
    yield Paragraph(words.say("results.report.measures"), aside=True)
    rows = tuple(
        _row(
            *(f.part.label, f.topic, halves(f.part.marks), f.students, f.blank),
            NONE if f.difficulty is None else f"{f.difficulty:.0%}",
            NONE if f.discrimination is None else f"{f.discrimination:z.2f}".replace("-", MINUS),
        )
        for f in analysis.part_figures(work)
    )
    keys = ("part", "topic", "out_of", "students", "blank", "difficulty", "discrimination")
    yield Table(_headers(words, *keys), rows)


def _notes(work: Classwork, words: Words) -> Iterator[Block]:
    if found := list(notes(work, words)):
        yield Heading(words.say("results.report.notes"), 2)
        yield from (Paragraph((note,)) for note in found)
