"""What a statement is about: the answer, a step on the way to it, or another quantity."""

from collections.abc import Iterator

from eigenpaper.grader.read.known import own_words, question_words
from eigenpaper.grader.read.labels import COMPONENT
from eigenpaper.grader.read.reading import Expected
from eigenpaper.grader.read.statements import Statement, is_list, letters
from eigenpaper.grader.read.vocabulary import ORDINALS, TOPICS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.tokens import NUMBER
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_OF_SEVERAL_VALUES = frozenset({"eigenvalue", "mean", "vector", "score", "component", "total"})
_OF_SEVERAL_COMPONENTS = frozenset({"cumulative", "reconstruction", "reconstruction_error"})
_AXES = frozenset({"i", "j", "k", "i\u0302", "j\u0302", "k\u0302"})


def topics_of(statements: list[Statement], expected: Expected) -> Iterator[str]:
    """For each, a topic of the vocabulary, "component" or "step". The answer has none."""
    topic, follows_answer = "", False
    for index, statement in enumerate(statements):
        if not _continues_topic(statement, topic, expected):
            earlier, topic = topic, _named_topic(statement, expected) if statement.words else ""
            # In `90% or the rest, 10%` and `3, 1, −4 are on PC2` the words reach further back.
            ends_list = (
                statement.after == "," and not statement.labels and not _is_percentage(statement)
            )
            if topic and topic != earlier and (statement.after == "or" or ends_list):
                raise NotationError("unclear")
            if topic == "related" and follows_answer:  # and then divide it by 2
                raise NotationError("unclear")
            if not topic and _is_step(statement, statements[index + 1 :], expected):
                topic = "step"
        follows_answer |= not topic
        yield topic


def _continues_topic(statement: Statement, topic: str, expected: Expected) -> bool:
    """The 1 of `λ = 9, 1` belongs with the 9, but the vector of `λ = 9, (2, 1)` does not."""
    if statement.after == ":" and topic == "component":  # PC2 (λ = 5): (0.6, 0.8)
        return True
    if topic == "eigenvalue" and expected.kind in DIRECTIONS:  # for λ = 9, 0.6, 0.8
        return False
    is_next_item = statement.after in (",", "or") and not statement.labels
    is_alike = _is_one_number(statement) and not _is_percentage(statement)
    return topic in _OF_SEVERAL_VALUES and is_next_item and is_alike


def _named_topic(statement: Statement, expected: Expected) -> str:
    own, theirs = own_words(expected), question_words(expected.names)
    for topic in ("bound", "rest"):  # whatever else is said, these are not the answer
        if TOPICS[topic].intersection(statement.words) - own - theirs:
            return topic
    *_, verb, preposition = ["", "", *statement.label.split()]
    if (
        verb
        and preposition in WORDS["relating"]
        and verb not in WORDS["giving"] | WORDS["plain"] | own
    ):
        return "related"  # "normal to v" does not give the value, but "comes to 90%" does
    whose = "component" if _names_another_component(statement, expected) else ""
    # The nearest words that name any quantity decide. The total of `90% total` is no name.
    trailing = statement.trailing.replace("total", "")
    for phrase in (statement.label, trailing, *reversed(statement.labels[:-1])):
        named = set(_head(phrase.split())) - theirs
        if named & (own - WORDS["vague"]):
            return whose
        for topic, names in TOPICS.items():
            if named & names and _could_name(topic, statement, expected):
                return topic
    return whose


def _head(words: list[str]) -> list[str]:
    """`sum of the eigenvalues` names a sum, and `from the covariance matrix` names nothing."""
    ends = [n for n, word in enumerate(words) if word in ("from", "using") or (word == "of" and n)]
    return words[: ends[0]] if ends else words


def _could_name(topic: str, statement: Statement, expected: Expected) -> bool:
    """In `largest eigenvalue: (0.6, 0.8)` the value cannot be what its label names."""
    if topic == "variance" and expected.kind is Kind.VALUES:  # a component's is its eigenvalue
        return "pc" not in statement.words or statement.after == "⇒"
    if expected.kind is Kind.SHARE:
        return topic != "variance" and not _is_percentage(statement)
    if topic in ("count", "length") or expected.kind in (*DIRECTIONS, Kind.POLYNOMIAL):
        return _is_one_number(statement) or topic == "mean"
    return True


def _is_one_number(statement: Statement) -> bool:
    return not any(is_list(link) or letters(link) for link in statement.links)


def _is_percentage(statement: Statement) -> bool:
    return statement.links[-1][-1].kind == "%"


def _names_another_component(statement: Statement, expected: Expected) -> bool:
    """As "PC2", "the smaller eigenvalue" and `v₂ = (1, 2)` do, where the first is asked for."""
    if not expected.k or expected.family in _OF_SEVERAL_COMPONENTS:
        return False
    text = " ; ".join([*statement.labels, statement.trailing])
    named = {"".join(groups) for groups in COMPONENT.findall(text)}
    letter, _, number = statement.label.partition(" ")
    is_vector = letter in ("v", "u", "e", "w") and is_list(statement.links[-1])
    if number.isdecimal() and (is_vector or (letter == "λ" and expected.family == "eigenvalue")):
        named.add(number)
    own = {str(expected.k), *ORDINALS[expected.k - 1 : expected.k]}
    own |= {"larger", "largest"} if expected.k == 1 else {"other", "last", "smaller", "smallest"}
    return bool(named - own)


def _is_step(statement: Statement, later: list[Statement], expected: Expected) -> bool:
    """Whether it is an equation, a formula or a sum on the way to the answer."""
    unknowns, value = [letters(link) for link in statement.links], statement.links[-1]
    if not any(unknowns):
        return bool(later) and _is_sum_on_the_way(statement, later[0], expected)
    if expected.kind is Kind.POLYNOMIAL:  # det(C − λI) = 0
        is_value = all(len(link) == 1 for link in statement.links)  # D = 45
        return is_value or (bool(later) and all(len(own) != 1 for own in unknowns))
    if any(map(is_list, statement.links)) and not all(unknowns):  # Xv = (3, 0, −3)
        return False
    is_zero = [token.text for token in value] == ["0"]
    in_one_letter = any(len(own) == 1 and not own & _AXES for own in unknowns)
    if is_zero or (in_one_letter and not is_list(value)):  # but not 2i + j or (2t, t)
        return True
    return all(unknowns) and bool(later) and expected.kind not in DIRECTIONS  # z = (x − y)/√2


def _is_sum_on_the_way(statement: Statement, following: Statement, expected: Expected) -> bool:
    """`9 + 1 = 10` before a share, or any unlabelled sum that opens the text and leads to "so"."""
    if len(statement.links) < 2 or statement.labels or not _is_one_number(statement):
        return False
    only_adds = {token.kind for token in statement.links[0]} == {NUMBER, "+"}
    leads_on = not statement.after and following.after == "⇒"
    return leads_on or (only_adds and expected.kind is Kind.SHARE)
