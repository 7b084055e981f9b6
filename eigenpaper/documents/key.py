"""The key for marking by hand: each answer, its step marks, and what common mistakes give."""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from itertools import groupby, islice

from eigenpaper.documents import frame
from eigenpaper.documents.decimals import places_asked, with_decimals
from eigenpaper.documents.instructions import asks_for_directions
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer, formula
from eigenpaper.notation.blocks import Block, Booklet, Heading, Item, Paragraph, Span, Spans, Strong
from eigenpaper.notation.build import halves
from eigenpaper.notation.tree import Listing, Node
from eigenpaper.notation.writers.plain import plain
from eigenpaper.paper import Paper, Part, Question, Set, name_options
from eigenpaper.pca import FLOATING, Chain, kind_of
from eigenpaper.pca.mistakes import mistaken_values, phrase_key
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import DIRECTIONS, eigenspace
from eigenpaper.pca.scheme import marks_by_line, steps_to
from eigenpaper.wording.words import Words

SLIPS_A_QUESTION = 3
GAP = "\u2003"


class Key:
    """It takes its sets one at a time, so that each can be added as soon as it is drawn."""

    def __init__(self, paper: Paper, languages: Iterable[Words]) -> None:
        self.paper = paper
        self._blocks: dict[Words, list[Block]] = {words: [] for words in languages}

    def add(self, set_: Set) -> None:
        for words, blocks in self._blocks.items():
            if not blocks:
                blocks += _opening(self.paper, set_, words)
            blocks += _section(set_, words)

    def booklet(self, words: Words) -> Booklet:
        return Booklet(tuple(self._blocks[words]), frame.footer(None, words))


def _opening(paper: Paper, first: Set, words: Words) -> Iterator[Block]:
    yield frame.masthead(paper, None, words, below=words.text("sheets.key.title"))
    if asks_for_directions(first):
        yield Paragraph(words.say("sheets.key.note"), aside=True)
    if any(question.step_marks for question in first.questions):
        yield Paragraph(words.say("sheets.key.brackets"), aside=True)
    if any(part.third_off for _, part in first.parts()):
        yield Paragraph(words.say("sheets.instructions.third_off"), aside=True)


def _section(set_: Set, words: Words) -> Iterator[Block]:
    yield Heading(words.say("sheets.set", name=set_.name), level=2)
    for lettered, run in groupby(set_.questions, _is_one_letter):
        if lettered:
            yield _letters(run)
        else:
            yield from (_item(question, words) for question in run)


def _is_one_letter(question: Question) -> bool:
    return len(question.parts) == 1 and question.parts[0].is_mcq


def _letters(questions: Iterable[Question]) -> Paragraph:
    spans: list[Span] = []
    for question in questions:
        (part,) = question.parts
        right = name_options(part.right_places)
        spans += f"{frame.question_label(question)}\u00a0", Strong(right), _worth([part.marks]), GAP
    return Paragraph(tuple(spans[:-1]))


def _item(question: Question, words: Words) -> Item:
    chain = question.chain(EXACT)
    shown = question.shown_before(chain)
    blocks: list[Block] = []
    for part in question.parts:
        line = _answer(question, part, words)
        if not part.letter and not part.written:  # or "8. 7" would read as 8.7
            line = words.say("sheets.solution.answer", answer=line)
        if part.ask and not part.options:
            if _has_other_directions(question, part):
                line += (GAP, *words.say("sheets.key.repeated"))
            if question.step_marks:
                line += _steps(chain, part, shown[part.label], words)
        label = frame.part_label(part) if part.letter else ""
        blocks.append(Item(label, (Paragraph(line),), halves(part.marks)))
    if slips := list(islice(_slips(question, chain, words), SLIPS_A_QUESTION)):
        blocks.append(Paragraph((GAP.join(slips),), aside=True))
    return Item(frame.question_label(question), tuple(blocks), whole=True)


def _has_other_directions(question: Question, part: Part) -> bool:
    """Whether it asks for an eigenvector of a repeated eigenvalue."""
    return (
        kind_of(part.ask) in DIRECTIONS and len(eigenspace(question.chain(FLOATING), part.ask)) > 1
    )


def _answer(question: Question, part: Part, words: Words) -> Spans:
    if part.written:
        points = [(*words.stored(line.text), _worth([line.marks])) for line in part.rubric]
        return _joined(points, " ") or words.say("sheets.key.written")
    spans = words.stored(part.key)
    if part.options or not part.ask:
        return spans
    places = places_asked(question, part)
    return tuple(with_decimals(span, places) if isinstance(span, Node) else span for span in spans)


def _steps(chain: Chain, part: Part, shown: AbstractSet[str], words: Words) -> Spans:
    """The values on the way to an answer, with what each earns in the marking scheme."""
    steps = steps_to(chain, [part.ask], shown)
    scheme = marks_by_line(steps, part.marks) if steps else {}
    earning = [line for line, marks in scheme.items() if marks]
    if len(earning) < 2:
        return ()
    listed: list[Spans] = []
    for step, lines in groupby(earning, lambda line: line.step):
        if step != steps[-1]:
            listed.append((*_value(chain, step, words), _worth(scheme[line] for line in lines)))
            continue
        for line in lines:  # the answer itself has just been given
            name = words.text("sheets.key.answer" if line.is_result else "sheets.key.method")
            listed.append((name, _worth([scheme[line]])))
    return (GAP, *words.say("sheets.key.steps", steps=_joined(listed, "; ")))


def _value(chain: Chain, step: str, words: Words) -> Spans:
    family = split(step)[0]
    if family == "centred":  # a list for each variable takes one line, where a matrix takes five
        value: Node = Listing(tuple(map(formula, chain[step].T)), "")
    else:
        value = with_decimals(answer(step, chain[step]))
    try:
        return (words.text(f"sheets.key.step.{family}"), " ", value)
    except KeyError:  # a rare step goes without a name, as its value is enough to look for
        return (value,)


def _worth(marks: Iterable[float]) -> str:
    return "\u00a0[" + "\u00a0+\u00a0".join(map(halves, marks)) + "]"


def _joined(pieces: Iterable[Spans], between: str) -> Spans:
    return tuple(span for piece in pieces for span in (between, *piece))[1:]


def _slips(question: Question, chain: Chain, words: Words) -> Iterator[str]:
    """For each part past the means, the commonest mistake that is first made in it."""
    typed = [part for part in question.parts if part.ask not in ("", "means") and not part.options]
    for place, part in enumerate(typed):
        so_far = chain.starting_from(earlier.ask for earlier in typed[:place])
        for mistake, value in islice(mistaken_values(so_far, part.ask), 1):
            yield words.text(
                "sheets.key.slip_in_part" if part.letter else "sheets.key.slip",
                mistake=words.text(f"{phrase_key(mistake)}.name"),
                part=frame.part_label(part),
                value=_unbroken(plain(answer(part.ask, value))),
            )


def _unbroken(value: str) -> str:
    """A short value stays on one line."""
    return value.replace(" ", "\u00a0") if len(value) <= 40 else value
