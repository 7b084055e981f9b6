"""A class's progress over several papers: as a report with plots, and as a workbook."""

from collections.abc import Iterator

from eigenpaper.documents import frame
from eigenpaper.documents.entry_sheets import WHO
from eigenpaper.documents.notes import listed, who
from eigenpaper.documents.report import COMMONEST, NONE, headers, mistake_name, row
from eigenpaper.gradebook.progress import Progress, Sitting, StudentProgress
from eigenpaper.gradebook.scoring import Result
from eigenpaper.notation.blocks import (
    Beside,
    Block,
    Blocks,
    Booklet,
    Chart,
    Document,
    Heading,
    Masthead,
    Paragraph,
    Table,
)
from eigenpaper.notation.build import halves
from eigenpaper.tables.writing import Column, Value, Worksheet, workbook
from eigenpaper.wording.topics import topic_name
from eigenpaper.wording.words import Words, codes


def progress_report(progress: Progress, lang: str) -> Document:
    words = Words(codes(lang)[-1])
    title, header = words.text("results.progress.title"), progress.sittings[0].work.paper.header
    masthead = Masthead(title, above=header.school, below=header.grade)
    booklet = Booklet((masthead, *progress_body(progress, words)), frame.footer(None, words))
    return Document(title, words.lang, (booklet,), dense=True)


def progress_body(progress: Progress, words: Words) -> Blocks:
    sections = (_papers, _topics, _recurring, _students)
    return tuple(block for section in sections for block in section(progress, words))


def _name(sitting: Sitting, words: Words) -> str:
    if not sitting.parent:
        return sitting.name
    return words.text("results.progress.second_try", name=sitting.name, parent=sitting.parent)


def _chart(percentages: dict[int, float], alt_key: str, words: Words, bars: bool) -> Chart:
    """The names are too long for an axis, so it has the numbers of the table beside it."""
    values = "; ".join(f"{number}: {value:.0f}%" for number, value in percentages.items())
    return Chart(
        alt=words.text(alt_key, values=values),
        x_label=words.text("results.progress.numbered"),
        y_label=words.text("results.report.percentage"),
        names=tuple(map(str, percentages)),
        values=tuple(round(value, 1) for value in percentages.values()),
        bars=bars,
    )


def _papers(progress: Progress, words: Words) -> Iterator[Block]:
    yield Heading(words.say("results.progress.papers"), 2)
    rows, means = [], {}
    for number, sitting in enumerate(progress.sittings, 1):
        if (mean := sitting.mean) is not None:
            means[number] = mean
        shown = NONE if mean is None else f"{mean:.0f}"
        rows.append(row(f"{number}. {_name(sitting, words)}", len(sitting.work.results), shown))
    header = (
        words.say("results.progress.paper"),
        words.say("results.report.present"),
        words.say("results.progress.mean"),
    )
    chart = _chart(means, "results.progress.by_paper", words, bars=False)
    yield Beside((Table(header, tuple(rows)),), chart)
    if waiting := sum(sitting.work.to_review for sitting in progress.sittings):
        yield Paragraph(words.say("results.report.provisional", count=waiting))


def _topics(progress: Progress, words: Words) -> Iterator[Block]:
    if not progress.topics:
        return
    yield Heading(words.say("results.report.topics"), 2)
    numbered = list(enumerate(progress.topics.items(), 1))
    rows = tuple(
        row(f"{number}. {topic_name(topic, words)}", f"{earned.share:.0%}")
        for number, (topic, earned) in numbered
    )
    shares = {number: 100 * earned.share for number, (_, earned) in numbered}
    chart = _chart(shares, "results.progress.by_topic", words, bars=True)
    yield Beside((Table(headers(words, "topic", "share"), rows),), chart)


def _recurring(progress: Progress, words: Words) -> Iterator[Block]:
    if progress.recurring:
        yield Heading(words.say("results.progress.recurring"), 2)
    for one in progress.recurring[:COMMONEST]:
        name = mistake_name(one.mistake, words)
        counts = {"papers": one.papers, "students": one.students}
        yield Paragraph(words.say("results.progress.mistake", name=name, **counts))
        if one.repeaters:
            repeaters = words.say("results.progress.repeaters", students=listed(one.repeaters))
            yield Paragraph(repeaters, aside=True)


def _students(progress: Progress, words: Words) -> Iterator[Block]:
    def table(columns: int, cells: list[list[str]]) -> Table:
        header = (words.say("results.progress.student"), *row(*range(1, columns + 1)))
        names = (who(one.student) for one in progress.students)
        return Table(header, tuple(row(n, *own) for n, own in zip(names, cells, strict=True)))

    def total(result: Result | None) -> str:
        return f"{halves(result.total)}/{halves(result.out_of)}" if result else NONE

    yield Heading(words.say("results.progress.students_by_paper"), 2)
    yield Paragraph(words.say("results.progress.measures"), aside=True)
    yield table(len(progress.sittings), [list(map(total, s.results)) for s in progress.students])
    if progress.topics:
        yield Heading(words.say("results.progress.students_by_topic"), 2)
        percentages = (_percentages(progress, one) for one in progress.students)
        cells = [[NONE if p is None else f"{p}%" for p in own] for own in percentages]
        yield table(len(progress.topics), cells)


def _percentages(progress: Progress, one: StudentProgress) -> list[int | None]:
    """For each of the class's topics."""
    return [round(100 * one.topics[t].share) if t in one.topics else None for t in progress.topics]


def progress_workbook(progress: Progress) -> bytes:
    words = Words()
    papers = [Column(_name(sitting, words), 18) for sitting in progress.sittings]
    topics = [Column(f"{topic_name(topic, words)} (%)", 26) for topic in progress.topics]

    def by_student(name: str, columns: list[Column], cells: list[list[Value]]) -> Worksheet:
        students = (one.student for one in progress.students)
        rows = ([s.roll, s.name, *own] for s, own in zip(students, cells, strict=True))
        return Worksheet(name, [*WHO, *columns], rows, frozen=2, sortable=True)

    results = [one.results for one in progress.students]
    totals: list[list[Value]] = [[round(r.total, 2) if r else None for r in own] for own in results]
    shares: list[list[Value]] = [
        [round(100 * r.total / r.out_of, 1) if r else None for r in own] for own in results
    ]
    class_topics: list[list[Value]] = [
        [topic_name(topic, words), round(earned.marks, 2), earned.out_of, round(100 * earned.share)]
        for topic, earned in progress.topics.items()
    ]
    mistakes: list[list[Value]] = [
        [mistake_name(one.mistake, words), one.papers, one.students, listed(one.repeaters)]
        for one in progress.recurring
    ]
    topic_columns = [Column("Topic", 30), Column("Marks earned"), Column("Out of"), Column("%")]
    mistake_columns = [Column("Mistake", 40), Column("Papers"), Column("Students")]
    mistake_columns.append(Column("Made it in more than one paper", 70, wrap=True))
    return workbook(
        [
            by_student("Totals", papers, totals),
            by_student("Percentages", papers, shares),
            by_student("Topics", topics, [[*_percentages(progress, s)] for s in progress.students]),
            Worksheet("Class topics", topic_columns, class_topics),
            Worksheet("Recurring mistakes", mistake_columns, mistakes),
        ]
    )
