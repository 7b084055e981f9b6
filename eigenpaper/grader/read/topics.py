"""What a statement's words say that it is about: the answer, a step, or another quantity."""

from contextlib import suppress
from difflib import get_close_matches

from eigenpaper.grader.read.labels import COMPONENT, own_words, question_words
from eigenpaper.grader.read.reading import Expected, Working
from eigenpaper.grader.read.statements import MAX_LINKS, Statement, is_list, is_symbol, letters
from eigenpaper.grader.read.vocabulary import ORDINALS, TOPICS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.parser.tokens import NUMBER
from eigenpaper.notation.tree import Node, Symbol
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_LISTS = frozenset({"eigenvalue", "mean", "vector", "score", "component", "reason", "total"})
_OF_SEVERAL_COMPONENTS = frozenset({"cumulative", "reconstruction", "reconstruction_error"})
_LISTS_OF_KNOWN = ("plain", "harmless", "giving", "relating", "each", "twice", "thrice")
_ANY_KNOWN = frozenset().union(*(WORDS[name] for name in _LISTS_OF_KNOWN), *TOPICS.values())
_VAGUE = frozenset({"matrix", "values"})  # these name the answer, but also other quantities
_AXES = frozenset({"i", "j", "k", "i\u0302", "j\u0302", "k\u0302"})


def answer_and_working(
    statements: list[Statement], expected: Expected
) -> tuple[list[Statement], list[Working]]:
    """Raises `NotationError` if nothing is left for an answer."""
    answer: list[Statement] = []
    working: list[Working] = []
    topic = ""
    if sum(statement.after == "⇒" for statement in statements) > MAX_LINKS:
        raise NotationError("too-long")
    for index, statement in enumerate(statements):
        if not _continues_topic(statement, topic, expected):
            earlier, topic = topic, _other_topic(statement, expected)
            if not topic and _is_step(statement, statements[index + 1 :], expected):
                topic = "step"
            if topic:
                _refuse_if_it_changes_answer(statement, topic, earlier, bool(answer))
        if topic:
            working.append(as_working(statement, expected, topic))
        else:
            answer.append(statement)
    if not answer:
        raise NotationError("denial" if topic == "bound" else "another-quantity")
    return answer, working


def _refuse_if_it_changes_answer(
    statement: Statement, topic: str, earlier_topic: str, follows_answer: bool
) -> None:
    """Some statements of another topic cannot just be set aside."""
    if statement.label in WORDS["bounds"] and not statement.label.isalpha():  # λ² − 9 > 0
        raise NotationError("denial")
    is_rival = statement.after == "or" and topic != earlier_topic
    is_operation = topic in ("changed", "bound") and WORDS["operating"] & {*statement.label.split()}
    explains = statement.after == "." or "after" in statement.words
    works_on_answer = is_operation and follows_answer and not explains  # v turned by 90°
    # "3, 1, −4 are on PC2" speaks of them all, and "v goes with the smaller eigenvalue 5" of v.
    ends_list = not statement.labels and statement.after == ","
    is_percentage = statement.links[-1][-1].kind == "%"
    runs_on = statement.after == " " and (topic == "changed" or "eigenvalue" in statement.words)
    describes_answer = topic in ("component", "changed") and (ends_list or runs_on)
    if is_rival or works_on_answer or (describes_answer and not (is_percentage or explains)):
        raise NotationError("unclear")


def as_working(statement: Statement, expected: Expected, topic: str = "") -> Working:
    """A statement that is set aside. If it claims to be part of the answer, the judge tests it."""
    sides: list[Node] = [Symbol(statement.label)] if statement.label in ("x", "y", "z") else []
    for link in statement.links:
        with suppress(NotationError):
            sides.append(parse_tokens(link))
    is_entry = own_words(expected) & {*statement.label.split()[-1:]} and statement.name
    return Working(topic or ("entry" if is_entry else "remark"), sides)


def names_answer(statement: Statement, expected: Expected) -> bool:
    """As `λ₃ = 4`, `z = 7` and `the last is 2` do."""
    words = statement.name.split()
    return words == ["z"] or bool((own_words(expected) | WORDS["places"]) & {*_head(words)})


def require_known_name(answer: list[Statement], expected: Expected) -> None:
    """`The peaks are 65, 65` and `65, 65 backwards` may mean other values, so neither is read.

    Where every entry has a name, unknown words are the names of its columns or rows.
    """
    if len(answer) > 1 and all(statement.words for statement in answer):
        return
    own = own_words(expected) | question_words(expected.names)
    for statement in answer:
        subject = _head(statement.name.split())
        # A plain number may count anything, as in "55 apples".
        trailing = [] if expected.kind is Kind.NUMBER else statement.trailing.split()
        for words, allowed in (
            (subject, _ANY_KNOWN),
            (trailing, _ANY_KNOWN),
            (statement.predicate.split(), WORDS["plain"] | WORDS["approving"]),
        ):
            unknown = [word for word in words if not _is_known(word, own | allowed)]
            if unknown and own.isdisjoint(set(words) - _VAGUE):
                raise NotationError("unknown", unknown[-1])


def _is_known(word: str, words: frozenset[str]) -> bool:
    """It may be misspelt. A word such as "checking" or "clearly" names nothing."""
    if word in words or is_symbol(word) or word.endswith(("ing", "ly")) or not word[0].isalpha():
        return True
    alike = (other for other in words if other.startswith(word[0]))
    return len(word) > 4 and bool(get_close_matches(word, alike, 1, cutoff=0.8))


def _continues_topic(statement: Statement, topic: str, expected: Expected) -> bool:
    """The 1 of `λ = 9, 1` belongs with the 9, but the 0.6 of `for λ = 9, 0.6, 0.8` does not."""
    if statement.after == ":" and topic == "component":  # PC2 (λ = 5): (0.6, 0.8)
        return True
    if statement.labels or statement.after not in (",", "or") or topic not in _LISTS:
        return False
    if topic == "eigenvalue" and expected.kind in DIRECTIONS:
        return False
    value = statement.links[-1]
    return not (is_list(value) or letters(value) or value[-1].kind == "%")


def _other_topic(statement: Statement, expected: Expected) -> str:
    """What its words say that the statement is about, if that is not the answer."""
    if not statement.words:
        return ""
    own = own_words(expected)
    theirs = question_words(expected.names)
    *labels, trailing = (
        [word for word in text.split() if word not in theirs]
        for text in ("", *statement.labels, statement.trailing)
    )
    words = set(statement.words) - theirs
    nearest = [word for word in labels[-1] if word != "the"][-1:]
    if WORDS["bounds"] & {*nearest} or words & WORDS["comparing"]:
        return "bound"
    repeats = WORDS["twice"] | WORDS["thrice"] if expected.kind is Kind.VALUES else frozenset()
    if WORDS["changes"] & (words - own - repeats) or _is_only_related(labels[-1], own):
        return "changed"
    if _names_another_component(statement, expected):
        return "component"
    # The nearest words that name any quantity decide. The total of `90% total` is no name.
    for label in (labels.pop(), [word for word in trailing if word != "total"], *labels[::-1]):
        named = set(_head(label))
        if named & (own - repeats - _VAGUE):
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
    if topic == "reason":
        return len(statement.links) > 1 and not any(map(letters, statement.links))
    if topic == "variance" and expected.kind is Kind.VALUES:  # a component's is its eigenvalue
        return "pc" not in statement.words or statement.after == "⇒"
    if expected.kind is Kind.SHARE:
        return topic != "variance" and statement.links[-1][-1].kind != "%"
    is_one_number = not any(is_list(link) or letters(link) for link in statement.links)
    if topic in ("count", "length") or expected.kind in (*DIRECTIONS, Kind.POLYNOMIAL):
        return is_one_number or topic == "mean"
    return True


def _head(words: list[str]) -> list[str]:
    """`sum of the eigenvalues` names a sum, and `from the covariance matrix` names nothing."""
    ends = [n for n, word in enumerate(words) if word in ("from", "using") or (word == "of" and n)]
    return words[: ends[0]] if ends else words


def _names_another_component(statement: Statement, expected: Expected) -> bool:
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
    if expected.kind in DIRECTIONS and not is_list(statement.links[-1]):
        own |= {"both", "all"}  # the components of one vector are its entries
    return bool(named - own)


def _is_step(statement: Statement, later: list[Statement], expected: Expected) -> bool:
    """Whether it is an equation, a formula or a sum on the way to the answer."""
    unknowns = [letters(link) for link in statement.links]
    if expected.kind is Kind.POLYNOMIAL:
        return bool(later) and all(len(own) != 1 for own in unknowns) and any(unknowns)
    if any(map(is_list, statement.links)) and not all(unknowns):
        is_product = expected.kind is Kind.MATRIX and bool(unknowns[0])  # XᵀX, before dividing
        return is_product and any(is_list(other.links[-1]) for other in later)
    if any(unknowns):
        is_zero = [token.text for token in statement.links[-1]] == ["0"]
        in_one_letter = any(len(own) == 1 and not own & _AXES for own in unknowns)
        if expected.kind in DIRECTIONS:
            return is_zero or (in_one_letter and not is_list(statement.links[-1]))
        has_company = bool(later) or len(unknowns) > 1
        return (all(unknowns) and bool(later)) or (
            has_company and (in_one_letter or (is_zero and expected.kind is Kind.VALUES))
        )
    if not later:
        return False
    is_arithmetic = len(statement.links) > 1 and not statement.labels
    if expected.kind is Kind.SHARE and {t.kind for t in statement.links[0]} == {NUMBER, "+"}:
        return is_arithmetic
    return is_arithmetic and not statement.after and later[0].after == "⇒"
