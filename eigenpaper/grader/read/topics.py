"""What a statement is about: the answer, a step on the way to it, or another quantity."""

from eigenpaper.grader.read.labels import COMPONENT, own_words, question_words
from eigenpaper.grader.read.reading import Expected
from eigenpaper.grader.read.statements import Statement, head, is_list, letters
from eigenpaper.grader.read.vocabulary import ORDINALS, TOPICS, WORDS
from eigenpaper.notation.parser.tokens import NUMBER
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_OF_SEVERAL_VALUES = frozenset({"eigenvalue", "mean", "vector", "score", "component", "total"})
_OF_SEVERAL_COMPONENTS = frozenset({"cumulative", "reconstruction", "reconstruction_error"})
_AXES = frozenset({"i", "j", "k", "i\u0302", "j\u0302", "k\u0302"})


def topic_of(statement: Statement, later: list[Statement], expected: Expected) -> str:
    """A topic of the vocabulary, "bound", "changed", "component" or "step". The answer has none."""
    topic = _named_topic(statement, expected) if statement.words else ""
    return topic or ("step" if _is_step(statement, later, expected) else "")


def continues_topic(statement: Statement, topic: str, expected: Expected) -> bool:
    """The 1 of `λ = 9, 1` belongs with the 9, but the vector of `λ = 9, (2, 1)` does not."""
    if statement.after == ":" and topic == "component":  # PC2 (λ = 5): (0.6, 0.8)
        return True
    if topic == "eigenvalue" and expected.kind in DIRECTIONS:  # for λ = 9, 0.6, 0.8
        return False
    is_next_item = statement.after in (",", "or") and not statement.labels
    is_alike = _is_one_number(statement) and not statement.is_percentage
    return topic in _OF_SEVERAL_VALUES and is_next_item and is_alike


def _named_topic(statement: Statement, expected: Expected) -> str:
    own, theirs = own_words(expected), question_words(expected.names)
    *headings, label, trailing = (
        [word for word in text.split() if word not in theirs]
        for text in (*statement.labels[:-1], statement.label, statement.trailing)
    )
    words = set(statement.words) - theirs
    nearest = [word for word in label if word != "the"][-1:]
    if WORDS["bounds"] & {*nearest} or words & WORDS["comparing"]:
        return "bound"
    # An eigenvalue that comes twice is not doubled.
    repeats = WORDS["twice"] | WORDS["thrice"] if expected.kind is Kind.VALUES else frozenset()
    if WORDS["changes"] & (words - own - repeats) or _is_only_related(label, own):
        return "changed"
    if _names_another_component(statement, expected):
        return "component"
    # The nearest words that name any quantity decide. The total of `90% total` is no name.
    for phrase in (label, [word for word in trailing if word != "total"], *reversed(headings)):
        named = set(head(phrase))
        if named & (own - repeats - WORDS["vague"]):
            return ""
        for topic, names in TOPICS.items():
            if named & names and _could_name(topic, statement, expected):
                return topic
    return ""


def _is_only_related(label: list[str], own: frozenset[str]) -> bool:
    """`normal to v`, `twice v` and `all but 90%` do not give the value. `comes to 90%` does."""
    if len(label) < 2 or label[-1] not in WORDS["relating"]:
        return label[-1:] == ["twice"]
    return label[-2] not in WORDS["giving"] | WORDS["plain"] | own


def _could_name(topic: str, statement: Statement, expected: Expected) -> bool:
    """In `largest eigenvalue: (0.6, 0.8)` the value cannot be what its label names."""
    if topic == "variance" and expected.kind is Kind.VALUES:  # a component's is its eigenvalue
        return "pc" not in statement.words or statement.after == "⇒"
    if expected.kind is Kind.SHARE:
        return topic != "variance" and not statement.is_percentage
    if topic in ("count", "length") or expected.kind in (*DIRECTIONS, Kind.POLYNOMIAL):
        return _is_one_number(statement) or topic == "mean"
    return True


def _is_one_number(statement: Statement) -> bool:
    return not any(is_list(link) or letters(link) for link in statement.links)


def _names_another_component(statement: Statement, expected: Expected) -> bool:
    """As "PC2", "the smaller eigenvalue" and `v₂ = (1, 2)` do, where the first is asked for."""
    if not expected.k or expected.family in _OF_SEVERAL_COMPONENTS:
        return False
    text = " ; ".join([*statement.labels, statement.trailing])
    named = {"".join(groups) for groups in COMPONENT.findall(text)}
    letter, _, number = statement.label.partition(" ")
    is_vector = letter in ("v", "u", "e", "w") and is_list(statement.value)
    if number.isdecimal() and (is_vector or (letter == "λ" and expected.family == "eigenvalue")):
        named.add(number)
    own = {str(expected.k), *ORDINALS[expected.k - 1 : expected.k]}
    own |= {"larger", "largest"} if expected.k == 1 else {"other", "last", "smaller", "smallest"}
    return bool(named - own)


def _is_step(statement: Statement, later: list[Statement], expected: Expected) -> bool:
    """Whether it is an equation, a formula or a sum on the way to the answer."""
    unknowns = [letters(link) for link in statement.links]
    if not any(unknowns):
        return bool(later) and _is_sum_on_the_way(statement, later[0], expected)
    if expected.kind is Kind.POLYNOMIAL:  # det(C − λI) = 0
        return bool(later) and all(len(own) != 1 for own in unknowns)
    if any(map(is_list, statement.links)) and not all(unknowns):  # Xv = (3, 0, −3)
        return False
    is_zero = [token.text for token in statement.value] == ["0"]
    in_one_letter = any(len(own) == 1 and not own & _AXES for own in unknowns)
    if is_zero or (in_one_letter and not is_list(statement.value)):  # but not 2i + j or (2t, t)
        return True
    return all(unknowns) and bool(later) and expected.kind not in DIRECTIONS  # z = (x − y)/√2


def _is_sum_on_the_way(statement: Statement, following: Statement, expected: Expected) -> bool:
    """`9 + 1 = 10` before a share, or any unlabelled sum that opens the text and leads to "so"."""
    if len(statement.links) < 2 or statement.labels or not _is_one_number(statement):
        return False
    only_adds = {token.kind for token in statement.links[0]} == {NUMBER, "+"}
    leads_on = not statement.after and following.after == "⇒"
    return leads_on or (only_adds and expected.kind is Kind.SHARE)
