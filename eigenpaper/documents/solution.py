"""The worked solution, which is also the marking scheme."""

from msgspec.structs import replace

from eigenpaper.documents import frame
from eigenpaper.generator.working import solve_question
from eigenpaper.notation.blocks import Block, Blocks, Booklet, Item, Paragraph
from eigenpaper.notation.build import halves
from eigenpaper.paper import Paper, Part, Question, Set
from eigenpaper.wording.words import Words


def solution(paper: Paper, set_: Set, words: Words) -> Booklet:
    explained: set[object] = set()

    def item(question: Question) -> Item:
        schemes = marking_schemes(question, words, explained)
        return frame.question_item(
            question, words, lambda part: (*frame.choices(part, words), *schemes[part.label])
        )

    rules = "rules" if any(question.step_marks for question in set_.questions) else "no_step_marks"
    blocks = (
        frame.masthead(paper, set_, words, below=words.text("sheets.solution.title")),
        Paragraph(words.say(f"sheets.solution.{rules}"), aside=True),
        *frame.numbered(paper, set_, words, item),
    )
    return Booklet(blocks, frame.footer(set_, words))


def marking_schemes(
    question: Question, words: Words, explained: set[object] | None = None
) -> dict[str, Blocks]:
    """By part label: the working or the reason, with the marks beside it."""
    working = solve_question(question, words, explained)
    return {
        part.label: _scheme(question, part, working.get(part.label, ()), words)
        for part in question.parts
    }


def _scheme(question: Question, part: Part, working: Blocks, words: Words) -> Blocks:
    explanation = words.stored(part.explanation)
    is_all_or_nothing = question.kind == "numerical" and not question.step_marks
    if part.options or part.number or is_all_or_nothing:
        # The answer earns the mark, and the working is its reason.
        answer = Paragraph(words.say("sheets.solution.answer", answer=words.stored(part.key)))
        return (Item("", (answer,), halves(part.marks)), *unmarked(working), *explanation)
    if part.written:
        rubric = (
            Item("•", (Paragraph(words.stored(line.text)),), halves(line.marks))
            for line in part.rubric
        )
        return (Paragraph(words.say("sheets.solution.model"), aside=True), *explanation, *rubric)
    return (*working, *explanation)


def unmarked(blocks: Blocks) -> Blocks:
    return tuple(map(_unmarked, blocks))


def _unmarked(block: Block) -> Block:
    return replace(block, marks="") if isinstance(block, Item) else block
