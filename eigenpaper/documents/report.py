"""The class report: how marks are spread, how each part worked, and what to teach again."""

from collections.abc import Iterator
from statistics import fmean, median

from eigenpaper.documents import frame
from eigenpaper.documents.notes import listed, notes
from eigenpaper.gradebook import analysis
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.notation.blocks import (
    Block,
    Blocks,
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
from eigenpaper.wording.topics import topic_name
from eigenpaper.wording.words import Words, codes

COMMONEST = 10
NONE = "–"


def report(work: Classwork, lang: str) -> Document:
    words = Words(codes(lang)[-1])
    warning = [words.text("results.trial")] if work.trial else []
    below = " · ".join([words.text("results.report.title"), *warning])
    blocks = (frame.masthead(work.paper, None, words, below), *report_body(work, words))
    booklet = Booklet(blocks, " · ".join([*warning, frame.footer(None, words)]))
    return Document(frame.title(work.paper, words), words.lang, (booklet,), dense=True)


def report_body(work: Classwork, words: Words) -> Blocks:
    sections = (_summary, _topics, _mistakes, _parts) if work.results else ()
    return tuple(block for section in (*sections, _notes) for block in section(work, words))


def headers(words: Words, *keys: str) -> tuple[Spans, ...]:
    return tuple(words.say(f"results.report.{key}") for key in keys)


def row(*cells: object) -> tuple[Spans, ...]:
    return tuple((str(cell),) for cell in cells)


def mistake_name(mistake: str, words: Words) -> str:
    return words.text(f"{phrase_key(mistake)}.name")


def _summary(work: Classwork, words: Words) -> Iterator[Block]:
    # On a retry, papers differ in their marks, so that only percentages compare.
    worths = {result.out_of for result in work.results}
    if len(worths) == 1:
        scores, unit, out_of = [result.total for result in work.results], "", halves(worths.pop())
    else:
        scores, unit, out_of = list(map(analysis.percentage, work.results)), "%", NONE
    statistics = fmean(scores), median(scores), min(scores), max(scores)
    figures = (f"{round(value, 1):g}{unit}" for value in statistics)
    yield Table(
        headers(words, "present", "absent", "out_of", "mean", "median", "lowest", "highest"),
        (row(len(scores), len(work.attendance.absent), out_of, *figures),),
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


def _topics(work: Classwork, words: Words) -> Iterator[Block]:
    if topics := analysis.by_topic(work.results):
        yield Heading(words.say("results.report.topics"), 2)
        rows = tuple(
            row(topic_name(topic, words), halves(e.marks), halves(e.out_of), f"{e.share:.0%}")
            for topic, e in topics.items()
        )
        yield Table(headers(words, "topic", "earned", "out_of", "share"), rows)


def _mistakes(work: Classwork, words: Words) -> Iterator[Block]:
    if tallies := analysis.tallies(work)[:COMMONEST]:
        yield Heading(words.say("results.report.mistakes"), 2)
        for tally in tallies:
            name = mistake_name(tally.mistake, words)
            parts, count = ", ".join(tally.labels), len(tally.students)
            yield Paragraph(
                words.say("results.report.mistake", name=name, parts=parts, count=count)
            )
            yield Paragraph((listed(tally.students),), aside=True)


def _parts(work: Classwork, words: Words) -> Iterator[Block]:
    figures = analysis.part_figures(work)
    if not any(f.students for f in figures):  # the marks were given by question, or as totals
        return
    yield Heading(words.say("results.report.parts"), 2)
    yield Paragraph(words.say("results.report.measures"), aside=True)
    rows = tuple(
        row(
            *(f.part.label, topic_name(f.topic, words), halves(f.part.marks), f.students, f.blank),
            NONE if f.difficulty is None else f"{f.difficulty:.0%}",
            NONE if f.discrimination is None else f"{f.discrimination:z.2f}".replace("-", MINUS),
        )
        for f in figures
    )
    keys = ("part", "topic", "out_of", "students", "blank", "difficulty", "discrimination")
    yield Table(headers(words, *keys), rows)


def _notes(work: Classwork, words: Words) -> Iterator[Block]:
    if found := list(notes(work, words)):
        yield Heading(words.say("results.report.notes"), 2)
        yield from (Paragraph((note,)) for note in found)
