"""A question's steps, dealt out to its parts: as a marking scheme, and as hints."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer
from eigenpaper.generator.working.figures import scatter
from eigenpaper.generator.working.layouts import Setup, Work, Worked, derive
from eigenpaper.notation.blocks import Beside, Block, Blocks, Formulas, Item, Paragraph, Table
from eigenpaper.notation.build import halves
from eigenpaper.notation.tree import Relation, Text
from eigenpaper.paper import Part, Question
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.pca.scheme import has_method, marks_by_line
from eigenpaper.wording.words import Words

# Their working is a table with a column for each observation, but the answer has a row for each.
_ASKED_AS_A_MATRIX = ("centred", "standardised")
_PLOT = "plot"  # among the things that a document has explained


def solve_question(
    question: Question, words: Words, explained: set[object] | None = None
) -> dict[str, Blocks]:
    """By label, the working of each part that asks for a quantity, with marks that add up.

    `explained` holds what earlier questions of the document have explained, and is added to. A step
    that comes again has only its working: no rule in words, no check, and no plot.
    """
    schemes: dict[str, Blocks] = {}
    explained = set() if explained is None else explained
    before = frozenset(explained)
    illustrated = None if _PLOT in before else _part_with_plot(question)
    works = _work_on_parts(question, words)
    for part in (part for part in question.parts if part.ask):
        work, working = works[part.label], {}
        for step in derive(work, [part.ask]):
            is_repeat = step.rule in before
            working[step.work.name] = (
                _only_working(step) if is_repeat else _in_scheme(step, work.name)
            )
            explained.add(step.rule)
        if work.name in working and work.name in _ASKED_AS_A_MATRIX:
            working[work.name] += (Formulas((answer(part.ask, work.value),)),)
        if work.name not in working:
            stated = Formulas((answer(part.ask, work.value),))
            working[work.name] = (work.say("working.stated"), stated)
        if part is illustrated:
            explained.add(_PLOT)
            names = words.stored(question.variables)
            plot = scatter(work.chain, names, question.labels, words)
            method, result = _method_and_result(working[work.name])
            end = _line_ends(result)[-1]
            working[work.name] = (*method, Beside(result[:end], plot), *result[end:])
        schemes[part.label] = tuple(_with_marks(working, part.marks))
    return schemes


def _part_with_plot(question: Question) -> Part | None:
    """The part that has the plot beside it. A list of scores leaves the most room for one."""
    if len(question.givens.get("data", [()])[0]) != 2:
        return None
    typed = [part for part in question.parts if not part.options]
    return next((p for ask in ("scores", "pc") for p in typed if split(p.ask)[0] == ask), None)


def hints(question: Question, part: Part, words: Words) -> tuple[Blocks, ...]:
    """The idea, the formula, and the numbers put in."""
    work = _work_on_parts(question, words).get(part.label)
    if not work:
        return ()
    # A quantity that an earlier part passed on its way still has its own last step.
    steps = derive(work, [part.ask]) or derive(replace(work, shown=frozenset()), [work.name])[-1:]
    hardest = [step for step in steps if len(_line_ends(step.blocks)) > 1] or steps[::-1]
    setups = (setup for step in hardest for setup in _setups(step, work))
    ideas = tuple(step.idea for step in steps)
    rules = tuple(step.rule for step in steps)
    first_setup = tuple(islice(setups, 1))
    return tuple(hint for hint in (ideas, rules, first_setup) if hint)


def _work_on_parts(question: Question, words: Words) -> dict[str, Work]:
    """By label, where the working of each part that asks for a quantity starts."""
    asked = [part for part in question.parts if part.ask]
    if not asked:
        return {}
    start = Work.on(question.chain(EXACT), words, question.labels)
    shown = question.shown_before(start.chain)
    return {p.label: replace(start, name=full_name(p.ask), shown=shown[p.label]) for p in asked}


def _in_scheme(step: Worked, asked: str) -> Blocks:
    """A step's rule is left out if it only repeats what the part asks."""
    return step.blocks[1:] if step.method.evident and step.work.name == asked else step.blocks


def _only_working(step: Worked) -> Blocks:
    lines = step.blocks[1:]
    working = tuple(b for b in lines if not (isinstance(b, Paragraph) and b.aside))
    is_rule_the_method = has_method(step.work.name) and not _method_and_result(working)[0]
    return (step.rule, *working) if is_rule_the_method and not step.method.evident else working


def _line_ends(blocks: Blocks) -> list[int]:
    """The place just after each line of working, which is a block that is not in words."""
    return [i + 1 for i, block in enumerate(blocks) if isinstance(block, Formulas | Table | Beside)]


def _method_and_result(blocks: Blocks) -> tuple[Blocks, Blocks]:
    """The result is the last line of working, with the remarks around it."""
    ends = _line_ends(blocks)
    start = ends[-2] if len(ends) > 1 else 0
    return blocks[:start], blocks[start:]


def _with_marks(working: dict[str, Blocks], marks: float) -> Iterator[Item]:
    """A line without marks, or a method that these numbers do not need, joins the next line."""
    waiting: Blocks = ()
    due = 0.0
    for line, earned in marks_by_line(list(working), marks).items():
        blocks = working[line.step]
        if has_method(line.step):
            method, result = _method_and_result(blocks)
            blocks = result if line.is_result else method
        waiting += blocks
        due += earned
        if due and blocks:
            yield Item("", waiting, halves(due))
            waiting, due = (), 0.0


def _setups(step: Worked, asked: Work) -> Iterator[Block]:
    """The step's own setup, or else its first lines as far as the numbers put in."""
    yield from (line.block for line in step.lines if isinstance(line, Setup))
    result = (asked.show(asked.value), answer(asked.name, asked.value))
    first = next((line for line in step.lines if isinstance(line, Formulas)), None)
    if first is None:
        return
    starts = tuple(
        Relation((*line.sides[:2], Text("?")), (line.signs[0], "="))
        for line in first.items
        if isinstance(line, Relation) and len(line.sides) > 2 and line.sides[1] not in result
    )
    if starts:
        yield Formulas(starts)
