"""The reader of prose: it finds each place where the answer is given, and sets the rest aside."""

import math
from contextlib import suppress

from eigenpaper.grader.read.grammar import read_statements
from eigenpaper.grader.read.known import may_correct, own_words, require_known
from eigenpaper.grader.read.reading import Expected, Guess, Reading, Sure, Working
from eigenpaper.grader.read.statements import Statement, is_list, letters
from eigenpaper.grader.read.topics import topics_of
from eigenpaper.grader.read.vocabulary import WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.tree import Node, Symbol

MAX_ALTERNATIVES = 8
MAX_LINKS = 12
MAX_STATEMENTS = 40  # a longer text is read whole or not at all

Passage = list[Statement]
Candidate = tuple[Passage, Reading]


def read_prose(statements: Passage, expected: Expected) -> Reading:
    """Every passage of the expected shape is a claim, and each must be right."""
    valued = [statement for statement in statements if statement.links]
    arrows = sum(statement.after == "⇒" for statement in valued)
    longest = max(arrows, *(len(statement.links) for statement in valued))
    if longest > MAX_LINKS or len(valued) > MAX_STATEMENTS + 2 * math.prod(expected.shape):
        raise NotationError("too-long")
    topics = list(zip(valued, topics_of(valued, expected), strict=True))
    on_topic = [statement for statement, topic in topics if not topic]
    if not on_topic:
        raise NotationError("denial" if topics[0][1] == "bound" else "another-quantity")
    candidates, remarks = _search(on_topic, expected)
    if not candidates:  # it has the wrong shape, or an error
        candidates, remarks = [(on_topic, read_statements(on_topic, expected))], []
    answer, last = candidates[-1]
    require_known(statements, answer, last.placed, expected)
    entry_names = own_words(expected) | WORDS["large"] | WORDS["small"]
    topics += [(s, "entry" if entry_names & {*s.words} else "remark") for s in remarks]
    working = [_as_working(statement, topic) for statement, topic in topics if topic]
    reading = _together(candidates)
    return reading.as_guess(working) if working else reading


def _search(statements: Passage, expected: Expected) -> tuple[list[Candidate], Passage]:
    """From the end backwards: the passages of the expected shape, and the remarks among them."""
    candidates: list[Candidate] = []
    remarks: Passage = []
    while 0 < len(statements) <= MAX_STATEMENTS:
        if candidate := _passage_at_end(statements, expected):
            candidates.insert(0, candidate)
            statements = statements[: -len(candidate[0])]
        elif _is_remark(statements[-1], candidates, expected):
            *statements, remark = statements
            remarks.append(remark)
        else:
            return [], []
        if len(candidates) > MAX_ALTERNATIVES:
            raise NotationError("too-long")
    return candidates, remarks


def _passage_at_end(statements: Passage, expected: Expected) -> Candidate | None:
    """The longest that has the expected shape, and does not start in the middle of a list."""
    for start in range(len(statements))[-3 * math.prod(expected.shape) :]:
        first = statements[start]
        is_mid_list = first.after == "," and first.is_one_number and not first.labels
        if not (start and is_mid_list and expected.shape):
            with suppress(NotationError):
                if (reading := read_statements(statements[start:], expected)).fits:
                    return statements[start:], reading
    return None


def _is_remark(statement: Statement, later: list[Candidate], expected: Expected) -> bool:
    """Figures with no name may belong to the answer, and those after it may correct it."""
    if later:
        is_named = statement.words or (letters(statement.links[0]) and is_list(statement.links[-1]))
        return bool(is_named) or any(passage[0].labels for passage, _ in later)
    return bool(statement.words) and not may_correct(statement, expected)


def _as_working(statement: Statement, topic: str) -> Working:
    sides: list[Node] = [Symbol(statement.label)] if statement.label in ("x", "y", "z") else []
    for link in statement.links:
        with suppress(NotationError):
            sides.append(parse_tokens(link))
    return Working(topic, sides)


def _together(candidates: list[Candidate]) -> Reading:
    """A later passage is an alternative, unless "so" or a name leads to it."""
    readings = [reading for _, reading in candidates]
    if len(readings) == 1:
        return readings[0]
    openers = [passage[0] for passage, _ in candidates[1:]]
    has_rival = any(s.after == "or" or not (s.after in ("⇒", ":") or s.labels) for s in openers)
    claims = [claim for reading in readings for claim in reading.claims]
    shown = (" | " if has_rival else " = ").join(str(reading.shown) for reading in readings)
    if not has_rival:
        steps = len(claims) - len(readings[-1].claims)
        return Guess(claims, shown, hedged=readings[-1].hedged, steps=steps)
    is_sure = all(type(reading) is Sure for reading in readings)
    return (Sure if is_sure else Guess)(claims, shown, hedged=True)
