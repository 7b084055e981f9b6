"""The reader of prose: it finds each place where the answer is given, and sets the rest aside."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile

from eigenpaper.grader.read import refusals
from eigenpaper.grader.read.grammar import read_statements
from eigenpaper.grader.read.labels import own_words
from eigenpaper.grader.read.reading import Expected, Guess, Joined, Reading, Sure, Working
from eigenpaper.grader.read.statements import MAX_LINKS, Statement, head, is_list
from eigenpaper.grader.read.topics import continues_topic, topic_of
from eigenpaper.grader.read.vocabulary import WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.tree import Node, Symbol

MAX_ALTERNATIVES = 8
MAX_STATEMENTS = 40  # a longer text is read whole or not at all

Passage = list[Statement]
# Where one passage may end and the next begin, from the strongest break to the weakest.
_BREAKS: tuple[Callable[[Statement, Statement], bool], ...] = (
    lambda one, following: following.after in ("⇒", "or"),
    lambda one, following: following.after == ".",
    lambda one, following: is_list(one.value) or is_list(following.links[0]),
    lambda one, following: bool(following.labels) and bool(one.name) != bool(following.name),
    lambda one, following: following.words[:1] not in ([], one.words[:1]),
    lambda one, following: bool(following.labels),
    lambda one, following: following.after != ",",
    lambda one, following: True,
)


def read_prose(statements: list[Statement], expected: Expected) -> Reading:
    """Every passage of the expected shape is a claim, and each must be right."""
    refusals.refuse_second_thoughts(statements)
    answer, working = _answer_and_working(_with_afterthought(statements, expected), expected)
    candidates: list[tuple[Passage, Reading]] = []
    remarks: list[Working] = []
    for passage, reading in _passages(answer, expected) if len(answer) <= MAX_STATEMENTS else ():
        if reading:
            refusals.refuse_unknown_names(passage, expected)
            candidates.append((passage, reading))
        elif _is_remark(passage, expected, follows_answer=bool(candidates)):
            remarks += [_as_working(statement, expected) for statement in passage]
        else:
            candidates = []
            break
    if candidates:
        reading, working = _together(candidates), working + remarks
    else:
        reading = read_statements(answer, expected)  # in the wrong shape, or with an error
    return reading.as_guess(working) if working or type(reading) is Guess else reading


def _with_afterthought(statements: list[Statement], expected: Expected) -> list[Statement]:
    """Words after the last value describe it, unless they are a sentence on another subject."""
    *valued, last = statements
    words = " is ".join(last.labels).split()
    # "The means are swapped" speaks of the answer, and so do "these are…" and "the sign is…".
    names_answer = own_words(expected) & set(takewhile(lambda word: word != "is", words))
    points_back = WORDS["pointing_back"] & set(words[:1]) or WORDS["pieces"] & set(words)
    if len(words) < 3 or names_answer or points_back or " is " in valued[-1].trailing:
        valued[-1].trailing += " " + " ".join(words)
    return valued


def _answer_and_working(
    statements: list[Statement], expected: Expected
) -> tuple[Passage, list[Working]]:
    """A statement with a topic of its own is working. Something must be left for an answer."""
    if sum(statement.after == "⇒" for statement in statements) > MAX_LINKS:
        raise NotationError("too-long")
    answer: Passage = []
    working: list[Working] = []
    topic = ""
    for index, statement in enumerate(statements):
        if not continues_topic(statement, topic, expected):
            earlier, topic = topic, topic_of(statement, statements[index + 1 :], expected)
            if topic and statement.after == "or" and topic != earlier:  # 90% or the rest, 10%
                raise NotationError("unclear")
            if topic:
                refusals.refuse_working_that_changes_answer(statement, topic, bool(answer))
        if topic:
            working.append(_as_working(statement, expected, topic))
        else:
            answer.append(statement)
    if not answer:
        raise NotationError("denial" if topic == "bound" else "another-quantity")
    return answer, working


def _as_working(statement: Statement, expected: Expected, topic: str = "") -> Working:
    """A statement that is set aside. If it claims to be part of the answer, the judge tests it."""
    sides: list[Node] = [Symbol(statement.label)] if statement.label in ("x", "y", "z") else []
    for link in statement.links:
        with suppress(NotationError):
            sides.append(parse_tokens(link))
    is_entry = own_words(expected) & {*statement.name.split()[-1:]}
    return Working(topic or ("entry" if is_entry else "remark"), sides)


def _passages(
    passage: Passage, expected: Expected, level: int = 0
) -> Iterator[tuple[Passage, Reading | None]]:
    """The passage with its reading if it has the expected shape, or else its parts likewise."""
    try:
        if (reading := read_statements(passage, expected)).fits:
            yield passage, reading
            return
    except NotationError as error:
        if error.reason.startswith(("too-", "ambiguous")):
            raise
    for weaker, is_break in enumerate(_BREAKS[level:], level + 1):
        starts = [n for n in range(1, len(passage)) if is_break(passage[n - 1], passage[n])]
        if starts:
            parts = [passage[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True)]
            found = [one for part in parts for one in _passages(part, expected, weaker)]
            if any(reading for _, reading in found):
                yield from found
                return
            break
    yield passage, None


def _is_remark(passage: Passage, expected: Expected, follows_answer: bool) -> bool:
    """Figures without words may belong to the answer, and so may what is added after it."""
    words = {word for statement in passage for word in statement.words}
    if not (words and follows_answer):
        return bool(words)
    entry_names = own_words(expected) | WORDS["places"] | {"z"}  # λ₃ = 4, the last is 2, z = 7
    adds_entry = entry_names & set(head(passage[0].name.split()))
    return not (adds_entry or passage[0].after in ("⇒", "or") or words & WORDS["correcting"])


def _together(candidates: list[tuple[Passage, Reading]]) -> Reading:
    """A later passage is an alternative, unless "so" or a name leads to it."""
    *earlier, (_, last) = candidates
    if not earlier:
        return last
    if len(candidates) > MAX_ALTERNATIVES:
        raise NotationError("too-long")
    openers = [passage[0] for passage, _ in candidates[1:]]
    has_rival = any(s.after == "or" or not (s.after in ("⇒", ":") or s.labels) for s in openers)
    readings = [reading for _, reading in candidates]
    claims = [claim for reading in readings for claim in reading.claims]
    shown = Joined([reading.shown for reading in readings], " | " if has_rival else " = ")
    if not has_rival:
        return Guess(claims, shown, hedged=last.hedged, steps=len(claims) - len(last.claims))
    is_sure = all(type(reading) is Sure for reading in readings)
    return (Sure if is_sure else Guess)(claims, shown, hedged=True)
