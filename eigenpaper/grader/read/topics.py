"""What a statement is about: the answer, a step on the way to it, or another quantity."""

import re
from collections.abc import Iterator

from eigenpaper.grader.read.known import may_correct, own_words, question_words
from eigenpaper.grader.read.reading import Expected
from eigenpaper.grader.read.statements import Statement, is_list, letters
from eigenpaper.grader.read.values import AXES
from eigenpaper.grader.read.vocabulary import COMPONENT, RANKS, TOPICS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_OF_SEVERAL_VALUES = frozenset({"eigenvalue", "mean", "vector", "score", "component", "total"})
_NAMING_NOTHING = WORDS["vague"].union(*RANKS.values())


def topics_of(statements: list[Statement], expected: Expected) -> Iterator[str]:
    """For each, a topic of the vocabulary, "component" or "step". The answer has none."""
    earlier = ""
    has_share = expected.kind is Kind.SHARE and not all(map(_is_count, statements))
    for statement in statements:
        topic = _named_topic(statement, expected)
        is_next_item = statement.after == "," and not (statement.labels or statement.is_percentage)
        is_inequality = topic == "bound" and expected.kind is Kind.POLYNOMIAL
        reaches_back = statement.after == "or" or is_next_item or is_inequality
        if _continues(statement, earlier, expected):
            topic = earlier
        # In `90% or the rest, 10%` and `3, 1, −4 are on PC2` the words reach further back.
        elif topic not in ("", earlier) and reaches_back:
            raise NotationError("unclear")
        elif not topic and _is_step(statement, statement is statements[-1], expected.kind):
            topic = "step"
        elif not topic and has_share and _is_count(statement):
            topic = "" if may_correct(statement, expected) else "count"
        earlier = topic
        yield topic


def _is_count(statement: Statement) -> bool:
    """Beside a share, the 1 of "keep 1 component" and the 10 of `9 + 1 = 10` are no rivals."""
    is_whole = "".join(token.text for token in statement.links[-1]).isdecimal()
    return is_whole and bool(statement.words or statement.links[1:])


def _continues(statement: Statement, topic: str, expected: Expected) -> bool:
    """The 1 of `λ = 9, 1` belongs with the 9, but the vector of `for λ = 9, 0.6, 0.8` does not."""
    if statement.after == ":":  # PC2 (λ = 5): (0.6, 0.8)
        return topic == "component"
    if topic not in _OF_SEVERAL_VALUES or (topic == "eigenvalue" and expected.kind in DIRECTIONS):
        return False
    return statement.after in (",", "or") and statement.is_one_number and not statement.labels


def _named_topic(statement: Statement, expected: Expected) -> str:
    own, theirs = own_words(expected), question_words(expected.names)
    for topic in ("bound", "other"):  # whatever else is said, these are not the answer
        if TOPICS[topic].intersection(statement.words) - own - theirs:
            return topic
    whose = "component" if _names_another_component(statement, expected) else ""
    # The nearest words that name any quantity decide. The total of `90% total` is no name.
    trailing = statement.trailing.replace("total", "")
    for phrase in (statement.label, trailing, *reversed(statement.labels[:-1])):
        # `sum of the eigenvalues` names a sum, and `from the covariance matrix` names nothing.
        named = set(re.split(r"\b(?:from|using)\b| of\b", phrase)[0].split()) - theirs
        if named & (own - _NAMING_NOTHING):
            return whose
        for topic, names in TOPICS.items():
            if named & names and _could_name(topic, statement, expected.kind):
                return topic
    return whose


def _could_name(topic: str, statement: Statement, kind: Kind) -> bool:
    """In `largest eigenvalue: (0.6, 0.8)` the value cannot be what its label names."""
    if topic == "variance" and kind is Kind.VALUES:  # a component's is its eigenvalue
        return "pc" not in statement.words or statement.after == "⇒"
    if kind is Kind.SHARE:
        return topic != "variance" and not statement.is_percentage
    if topic in ("count", "length") or kind in (*DIRECTIONS, Kind.POLYNOMIAL):
        return statement.is_one_number or topic == "mean"
    return True


def _names_another_component(statement: Statement, expected: Expected) -> bool:
    """As "PC2", "the smaller eigenvalue" and `v₂ = (1, 2)` do, where the first is asked for."""
    text = " ; ".join([*statement.labels, statement.trailing])
    named = {"".join(groups) for groups in COMPONENT.findall(text)}
    symbols = "λvuew" if is_list(statement.links[-1]) else "λ"
    named |= set(re.findall(rf"\b[{symbols}] (\d)\b", text))
    if (start := statement.links[0][0]).text == "λ" and start.subscript:  # λ₂/(λ₁ + λ₂)
        named.add(start.subscript)
    if expected.family == "cumulative":  # it takes them all, from the first
        return bool(named) and not (named & WORDS["several"] or named >= {"1", str(expected.k)})
    is_of_one = expected.k > 0 and not expected.family.startswith("reconstruction")
    return is_of_one and bool(named - own_words(expected) - {str(expected.k)})


def _is_step(statement: Statement, is_last: bool, kind: Kind) -> bool:
    """Whether it is an equation or a formula on the way to the answer."""
    unknowns, value = [letters(link) for link in statement.links], statement.links[-1]
    if not any(unknowns):
        return False
    if kind is Kind.POLYNOMIAL:  # det(C − λI) = 0
        return not is_last and all(len(own) != 1 for own in unknowns)
    is_zero = [token.text for token in value] == ["0"]
    in_one_letter = any(len(own) == 1 and not own & {*AXES[0], *AXES[1]} for own in unknowns)
    if is_zero or (in_one_letter and not is_list(value)):  # but not 2i + j or (2t, t)
        return True
    return all(unknowns) and not is_last and kind not in DIRECTIONS  # z = (x − y)/√2
