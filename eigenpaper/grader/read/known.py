"""Which words may stand beside an answer. No mark is given past one that may change its sense."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import lru_cache

from eigenpaper.grader.read.reading import Expected, Names
from eigenpaper.grader.read.statements import Statement
from eigenpaper.grader.read.vocabulary import ALSO_CALLED, TOPICS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind

_KNOWN_LISTS = ("plain", "harmless", "approving", "correcting")
_KNOWN = frozenset().union(*(WORDS[name] for name in _KNOWN_LISTS), *TOPICS.values())


def words_in(text: str) -> list[str]:
    return re.findall(r"(?:[^\W\d_]|[\u0900-\u0dff])+|\d+", text.lower())


@lru_cache(maxsize=256)
def own_words(expected: Expected) -> frozenset[str]:
    """The words that name the quantity asked for."""
    named = {*expected.family.partition("_by_")[0].split("_"), expected.kind.value} - {"count", ""}
    named |= {"correlation"} if expected.standardised else set()
    named |= {word for name in named for word in ALSO_CALLED.get(name, ())}
    return frozenset(named.union(*(words for words in TOPICS.values() if words & named)))


@lru_cache(maxsize=256)
def question_words(names: Names) -> frozenset[str]:
    return frozenset(word for scheme in names for name in scheme for word in words_in(name))


def are_plain_labels(statement: Statement, expected: Expected) -> bool:
    """Whether its words only name the answer or its entries, and so leave a reading sure."""
    plain = WORDS["plain"] | own_words(expected) | question_words(expected.names)
    return all(word in plain or re.fullmatch(r"\d+|\w", word) for word in statement.words)


def may_correct(statement: Statement, expected: Expected) -> bool:
    correcting = WORDS["correcting"] | own_words(expected)
    return statement.after == "or" or not correcting.isdisjoint(statement.words)


def require_known(
    answer: list[Statement], later: list[Statement], placed: bool, expected: Expected
) -> None:
    """A sentence may start as it likes. From the name of the value on, each word must be known."""
    own, first = own_words(expected) | question_words(expected.names), answer[0]
    following = [*first.trailing.split(), *(word for s in later for word in s.words)]
    if (WORDS["denials"] - own).intersection(first.words + following):
        raise NotationError("denial")
    known = _KNOWN | (set() if placed else _names_of_entries(answer, expected))
    if expected.kind is not Kind.SHARE:  # 90% of the students is no share of the variance
        known |= WORDS["things"]
    name = first.label.split() if first.is_named and own.isdisjoint(first.label.split()) else []
    _require_among(name, known | WORDS["giving"], own)
    _require_among(following, known, own)
    if WORDS["relating"].intersection(first.label.split()[1:][-1:]):  # "normal to v" is not v
        _require_among(first.label.split()[-2:-1], WORDS["plain"] | WORDS["giving"], own)
    # In "9 and 1 are the entries of v", even known words say that the value is something else.
    said_to_be = answer[-1].trailing.partition(" is ")[2].split()
    _require_among([w for w in said_to_be if w not in WORDS["plain"]][:1], WORDS["approving"], own)


def _require_among(words: list[str], known: frozenset[str], own: frozenset[str]) -> None:
    """An own word may be cut short or misspelt. Two letters are a symbol, and deny nothing."""
    for word in words:
        if word not in known and not word.isdecimal() and not (len(word) < 3 and word.isalpha()):
            alike = [name for name in own | WORDS["plain"] if name[0] == word[0]]
            is_cut_short = any(name.startswith(word) for name in alike)
            if not (is_cut_short or get_close_matches(word, alike, 1, cutoff=0.8)):
                raise NotationError("unknown", word)


def _names_of_entries(answer: list[Statement], expected: Expected) -> set[str]:
    """`Maths 62, Physics 55` and `55 apples` bring their own names and units."""
    if expected.kind is Kind.NUMBER:
        return set(answer[-1].trailing.split()[:1])
    if expected.kind is Kind.VALUES or not all(statement.words for statement in answer):
        return set()
    counts = Counter(word for statement in answer for word in statement.words)
    return {word for word in counts if counts[word] < len(answer)}
