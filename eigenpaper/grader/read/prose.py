"""The reader of prose: it finds each place where the answer is given, and sets the rest aside."""

from collections.abc import Callable, Iterator

from eigenpaper.grader.read import topics
from eigenpaper.grader.read.grammar import read_statements
from eigenpaper.grader.read.labels import own_words
from eigenpaper.grader.read.reading import Expected, Guess, Joined, Reading, Sure, Working
from eigenpaper.grader.read.statements import Statement, is_list
from eigenpaper.grader.read.vocabulary import WORDS
from eigenpaper.notation.parser import NotationError

MAX_ALTERNATIVES = 8
MAX_STATEMENTS = 40  # a longer text is read whole or not at all

Passage = list[Statement]
# Where one passage may end and the next begin, from the strongest break to the weakest.
_BREAKS: tuple[Callable[[Statement, Statement], bool], ...] = (
    lambda one, following: following.after in ("⇒", "or"),
    lambda one, following: following.after == ".",
    lambda one, following: is_list(one.links[-1]) or is_list(following.links[0]),
    lambda one, following: bool(following.labels) and bool(one.name) != bool(following.name),
    lambda one, following: following.words[:1] not in ([], one.words[:1]),
    lambda one, following: bool(following.labels),
    lambda one, following: following.after != ",",
    lambda one, following: True,
)


def read_prose(statements: list[Statement], expected: Expected) -> Reading:
    """Every passage of the expected shape is a claim, and each must be right."""
    answer, working = topics.answer_and_working(_with_afterthought(statements, expected), expected)
    candidates: list[tuple[Passage, Reading]] = []
    remarks: list[Working] = []
    for passage, reading in _passages(answer, expected) if len(answer) <= MAX_STATEMENTS else ():
        if reading:
            topics.require_known_name(passage, expected)
            candidates.append((passage, reading))
        elif _is_remark(passage, expected, follows_answer=bool(candidates)):
            remarks += [topics.as_working(statement, expected) for statement in passage]
        else:
            candidates = []
            break
    if candidates:
        reading, working = _together(candidates), working + remarks
    else:
        reading = read_statements(answer, expected)
    return reading.as_guess(working) if working or type(reading) is Guess else reading


def _with_afterthought(statements: list[Statement], expected: Expected) -> list[Statement]:
    """Words after the last value describe it, unless they are a sentence on another subject."""
    later = {*statements[0].trailing.split(), *(word for s in statements[1:] for word in s.words)}
    *valued, last = statements
    if WORDS["contrasting"] & later or (last.after == "or" and not last.links):
        raise NotationError("unclear")
    if last.links:
        return statements
    if WORDS["instructing"] & set(last.words[:2]):
        raise NotationError("unclear")
    has_verb = len(last.labels) > 1
    is_sentence = last.after == "⇒" or has_verb or len(last.words) > 2
    is_on_topic = has_verb or WORDS["changes"] & set(last.words)
    names_answer = is_on_topic and own_words(expected) & set(last.labels[0].split())
    points_back = WORDS["pointing_back"] & set(last.words[:1]) or WORDS["pieces"] & set(last.words)
    if not is_sentence or names_answer or points_back or valued[-1].predicate:
        valued[-1].describe(last.labels)
    return valued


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
    if not follows_answer:
        return bool(words)
    adds_to_answer = passage[0].after in ("⇒", "or") or topics.names_answer(passage[0], expected)
    return bool(words) and not (adds_to_answer or words & WORDS["correcting"])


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
