"""A question's steps, dealt out to its parts: as a marking scheme, and as hints."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, groupby, islice

from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer
from eigenpaper.generator.working.figures import scatter
from eigenpaper.generator.working.layouts import Setup, Work, Worked, derive
from eigenpaper.notation.blocks import Beside, Block, Blocks, Formulas, Item, Table
from eigenpaper.notation.build import halves
from eigenpaper.notation.tree import Relation, Text
from eigenpaper.paper import Part, Question
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.wording.words import Words


def solve_question(question: Question, words: Words) -> dict[str, Blocks]:
    """By label, the working of each part that asks for a quantity, with marks that add up."""
    schemes: dict[str, Blocks] = {}
    illustrated = _illustrated(question)
    for part, work, steps in _worked_parts(question, words):
        stages = [_stages(_in_scheme(step, work.name)) for step in steps]
        if not steps or steps[-1].work.name != work.name:
            stages.append([(work.say("working.stated"), Formulas((answer(part.ask, work.value),)))])
        if part is illustrated:
            names = words.stored(question.variables)
            plot = scatter(work.chain, names, question.labels, words)
            last = stages[-1][-1]
            end = _ends(last)[-1]
            stages[-1][-1] = (Beside(last[:end], plot), *last[end:])
        schemes[part.label] = tuple(_marked(stages, part.marks))
    return schemes


def _illustrated(question: Question) -> Part | None:
    """The part that has the plot beside it. A list of scores leaves the most room for one."""
    if len(question.givens.get("data", [()])[0]) != 2:
        return None
    typed = [part for part in question.parts if not part.options]
    return next((p for ask in ("scores", "pc") for p in typed if split(p.ask)[0] == ask), None)


def hints(question: Question, part: Part, words: Words) -> tuple[Blocks, ...]:
    """The idea, the formula, and the numbers put in."""
    for candidate, work, steps in _worked_parts(question, words):
        if candidate.label == part.label:
            # A quantity that an earlier part passed on its way still has its own last step.
            steps = steps or derive(replace(work, shown=frozenset()), [work.name])[-1:]
            hardest = [step for step in steps if len(_stages(step.blocks)) > 1] or steps[::-1]
            setups = (setup for step in hardest for setup in _setups(step, work))
            staged = (step.idea for step in steps), (step.rule for step in steps), islice(setups, 1)
            return tuple(filter(None, map(tuple, staged)))
    return ()


def _worked_parts(question: Question, words: Words) -> Iterator[tuple[Part, Work, list[Worked]]]:
    asked = [part for part in question.parts if part.ask]
    if not asked:
        return
    start = Work.on(question.chain(EXACT), words, question.labels)
    shown: set[str] = set()
    for letter, rivals in groupby(asked, lambda part: part.letter):
        routes = []
        for part in rivals:
            work = replace(start, name=full_name(part.ask), shown=frozenset(shown))
            steps = derive(work, [part.ask])
            routes.append({step.work.name for step in steps})
            yield part, work, steps
        # Later parts may lean only on what every alternative shows.
        if len(routes) == sum(part.letter == letter for part in question.parts):
            shown |= set.intersection(*routes)


def _in_scheme(step: Worked, asked: str) -> Blocks:
    return step.blocks[1:] if step.method.evident and step.work.name == asked else step.blocks


def _ends(blocks: Blocks) -> list[int]:
    return [i + 1 for i, block in enumerate(blocks) if isinstance(block, Formulas | Table)]


def _stages(blocks: Blocks) -> list[Blocks]:
    """A stage ends with a line of working. Remarks after the last line stay with it."""
    ends = _ends(blocks)[:-1]
    return [blocks[a:b] for a, b in zip([0, *ends], [*ends, len(blocks)], strict=True)]


def _marked(steps: list[list[Blocks]], marks: float) -> Iterator[Item]:
    """Halves go to the answer, then to each step's result, longest step first, then to method."""
    *earlier, last = range(len(steps))
    order = [last, *sorted(earlier, key=lambda i: (-len(steps[i]), -i))]
    places = [(i, len(steps[i]) - 1) for i in order]
    places += [(i, j) for i in order for j in range(len(steps[i]) - 1)]
    awarded = list(islice(cycle(places), round(2 * marks)))
    waiting: Blocks = ()
    for i, stages in enumerate(steps):
        for j, stage in enumerate(stages):
            waiting += stage
            if (i, j) in awarded:
                yield Item("", waiting, halves(awarded.count((i, j)) / 2))
                waiting = ()


def _setups(step: Worked, asked: Work) -> Iterator[Block]:
    """The step's own setup, or else its first lines as far as the numbers put in."""
    yield from (line.block for line in step.lines if isinstance(line, Setup))
    result = (asked.show(asked.value), answer(asked.name, asked.value))
    for first in islice((line for line in step.lines if isinstance(line, Formulas)), 1):
        if starts := tuple(
            Relation((*line.sides[:2], Text("?")), (line.signs[0], "="))
            for line in first.items
            if isinstance(line, Relation) and len(line.sides) > 2 and line.sides[1] not in result
        ):
            yield Formulas(starts)
