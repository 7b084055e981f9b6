"""Which statements give the answer, and which are working or speak of something else.

Every stretch of maths is one or the other. No figure is passed over without a reason.
"""

from contextlib import suppress
from difflib import get_close_matches

from eigenpaper.grader.read.labels import COMPONENT, own_words, question_words
from eigenpaper.grader.read.reading import Expected, Working
from eigenpaper.grader.read.statements import MAX_LINKS, Statement, Tokens, letters
from eigenpaper.grader.read.vocabulary import (
    BOUNDS,
    CHANGES,
    GIVING,
    KNOWN,
    ORDINALS,
    PLAIN,
    RELATING,
    THRICE,
    TOPICS,
    TWICE,
)
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NUMBER, OPENERS
from eigenpaper.notation.tree import Node, Symbol
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_LISTS = frozenset({"eigenvalue", "mean", "vector", "score", "component", "reason"})
_OF_SEVERAL_COMPONENTS = frozenset({"cumulative", "reconstruction", "reconstruction_error"})
_AXES = frozenset({"i", "j", "k", "i\u0302", "j\u0302", "k\u0302"})


def sorted_out(
    statements: list[Statement], expected: Expected
) -> tuple[list[Statement], list[Working]]:
    """Raises `NotationError` if nothing is left for an answer."""
    answer: list[Statement] = []
    working: list[Working] = []
    topic = ""
    for index, statement in enumerate(statements):
        if not _goes_on(statement, topic, expected):
            earlier, topic = topic, _other_topic(statement, expected)
            if not topic and _leads_up(statement, statements[index + 1 :], expected):
                topic = "step"
            is_rival = topic and topic != earlier and statement.after == "or"
            if is_rival or (topic == "changed" and statement.after == " "):  # v turned by 90°
                raise NotationError("unclear")
            if topic == "component" and not statement.labels and statement.after == ",":
                raise NotationError("unclear")  # "3, 1, −4 are on PC2" speaks of them all
            if statement.label in BOUNDS and not statement.label.isalpha():  # λ² − 9λ + 14 > 0
                raise NotationError("denial")
        if topic:
            working.append(Working(topic, _sides(statement)))
        else:
            answer.append(statement)
    if sum(statement.after == "⇒" for statement in statements) > MAX_LINKS:
        raise NotationError("too-long")
    if not answer:
        raise NotationError("denial" if topic == "bound" else "another-quantity")
    return answer, working


def require_understood(answer: list[Statement], expected: Expected) -> None:
    """A word that names or describes the value may make it another quantity, unless it is known.

    Where every entry has a label, unknown words are the names of its columns or rows.
    """
    known = KNOWN | own_words(expected) | question_words(expected.names)
    unknown = [
        [word for word in " ".join([*s.labels, s.trailing]).split() if not _is_known(word, known)]
        for s in answer
    ]
    if len(answer) > 1 and all(unknown):
        return
    for word in (word for words in unknown for word in words):
        alike = (other for other in known if other[0] == word[0])
        is_misspelt = len(word) > 5 and get_close_matches(word, alike, 1, cutoff=0.85)
        if not is_misspelt:
            raise NotationError("unknown", word)


def is_symbol(word: str) -> bool:
    return word.isdecimal() or (len(word) == 1 and word.isalpha())


def _is_known(word: str, known: frozenset[str]) -> bool:
    return word in known or is_symbol(word) or not word[0].isalpha()


def _goes_on(statement: Statement, topic: str, expected: Expected) -> bool:
    """The 1 of `λ = 9, 1` belongs with the 9, but the 0.6 of `for λ = 9, 0.6, 0.8` does not."""
    if statement.after == ":" and topic in ("component", "changed"):  # PC2 (λ = 5): (0.6, 0.8)
        return True
    if statement.labels or statement.after not in (",", "or") or topic not in _LISTS:
        return False
    if topic == "eigenvalue" and expected.kind in DIRECTIONS:
        return False
    value = statement.links[-1]
    return not (_is_list(value) or letters(value) or value[-1].kind == "%")


def _other_topic(statement: Statement, expected: Expected) -> str:
    """What its words say that the statement is about, if that is not the answer."""
    if not (statement.labels or statement.trailing):
        return ""
    own = own_words(expected)
    theirs = question_words(expected.names)
    *labels, trailing = (
        [word for word in text.split() if word not in theirs]
        for text in ("", *statement.labels, statement.trailing)
    )
    words = {word for label in (*labels, trailing) for word in label}
    if BOUNDS & {*labels[-1][-1:]} or words & {"bound", "than"}:
        return "bound"
    repeats = TWICE | THRICE if expected.kind is Kind.VALUES else frozenset()
    if CHANGES & (words - own - repeats) or labels[-1][-1:] == ["twice"]:
        return "changed"
    if _relates(labels[-1], own):
        return "changed"
    if _names_another_component(statement, expected):
        return "component"
    # The nearest words that name any quantity decide. The total of `90% total` is no name.
    for label in (labels.pop(), [word for word in trailing if word != "total"], *labels[::-1]):
        named = set(_head(label))
        if named & own - repeats:
            return ""
        for topic, names in TOPICS.items():
            if named & names and _could_name(topic, statement, expected):
                return topic
    return ""


def _relates(label: list[str], own: frozenset[str]) -> bool:
    """`normal to v` and `all but 90%` do not give the value. `comes to 90%` does."""
    if len(label) < 2 or label[-1] not in RELATING:
        return False
    return label[-2] not in GIVING | PLAIN | own


def _could_name(topic: str, statement: Statement, expected: Expected) -> bool:
    """In `largest eigenvalue: (0.6, 0.8)` the value cannot be what its label names."""
    if expected.kind is Kind.SHARE:
        return topic != "variance" and statement.links[-1][-1].kind != "%"
    if expected.kind in (*DIRECTIONS, Kind.POLYNOMIAL) and topic != "mean":
        return not any(_is_list(link) or letters(link) for link in statement.links)
    return topic != "reason" or len(statement.links) > 1


def _head(words: list[str]) -> list[str]:
    """`sum of the eigenvalues` names a sum, and `from the covariance matrix` names nothing."""
    ends = [n for n, word in enumerate(words) if word in ("of", "from", "using")]
    return words[: ends[0]] if ends else words


def _names_another_component(statement: Statement, expected: Expected) -> bool:
    if not expected.k or expected.family in _OF_SEVERAL_COMPONENTS:
        return False
    text = " ; ".join([*statement.labels, statement.trailing])
    named = {"".join(groups) for groups in COMPONENT.findall(text)}
    letter, _, number = statement.label.partition(" ")
    is_symbol = letter in ("v", "u", "e", "w") and _is_list(statement.links[-1])
    if number.isdecimal() and (is_symbol or (letter == "λ" and expected.family == "eigenvalue")):
        named.add(number)
    own = {str(expected.k), *ORDINALS[expected.k - 1 : expected.k]}
    own |= {"larger", "largest"} if expected.k == 1 else {"other", "last", "smaller", "smallest"}
    return bool(named - own)


def _leads_up(statement: Statement, later: list[Statement], expected: Expected) -> bool:
    """Whether it is an equation, a formula or a sum on the way to the answer."""
    unknowns = [letters(link) for link in statement.links]
    if expected.kind is Kind.POLYNOMIAL:
        return bool(later) and all(len(own) != 1 for own in unknowns) and any(unknowns)
    if any(map(_is_list, statement.links)) and not all(unknowns):
        return False
    if any(unknowns):
        is_zero = [token.text for token in statement.links[-1]] == ["0"]
        in_one_letter = any(len(own) == 1 and not own & _AXES for own in unknowns)
        if expected.kind in DIRECTIONS:
            return is_zero or (in_one_letter and not _is_list(statement.links[-1]))
        has_company = bool(later) or len(unknowns) > 1
        return (all(unknowns) and bool(later)) or (
            has_company and (in_one_letter or (is_zero and expected.kind is Kind.VALUES))
        )
    if not later:
        return False
    if expected.kind in DIRECTIONS and _is_list(later[-1].links[-1]):
        return bool(statement.labels)  # let y = 1
    is_arithmetic = len(statement.links) > 1 and not statement.labels
    if expected.kind is Kind.SHARE and {t.kind for t in statement.links[0]} == {NUMBER, "+"}:
        return is_arithmetic
    return is_arithmetic and not statement.after and later[0].after == "⇒"


def _is_list(link: Tokens) -> bool:
    kinds = {token.kind for token in link}
    return "[" in kinds or not (kinds.isdisjoint(OPENERS) or kinds.isdisjoint(",;"))


def _sides(statement: Statement) -> list[Node]:
    sides: list[Node] = [Symbol(statement.label)] if statement.label in ("x", "y", "z") else []
    for link in statement.links:
        with suppress(NotationError):
            sides.append(parse_tokens(link))
    return sides
