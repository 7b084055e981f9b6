"""Which words may stand beside an answer. No mark is given past one that may change its sense."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import lru_cache

from eigenpaper.grader.read.reading import Expected, Names
from eigenpaper.grader.read.statements import Statement
from eigenpaper.grader.read.vocabulary import ALSO_CALLED, BESIDE, RANKS, TOPICS, WORDS, any_of
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind

# "Opening the brackets," and "row reduction gives" tell how a value was found, not what it is.
_LEAD_IN = re.compile(rf"^.*(?:,|{any_of(WORDS['giving'])})")
_QUANTITIES = frozenset().union(*TOPICS.values(), *RANKS.values())


def words_in(text: str) -> list[str]:
    return re.findall(r"(?:[^\W\d_]|[\u0900-\u0dff])+|\d+", text.lower())


@lru_cache(maxsize=256)
def own_words(expected: Expected) -> frozenset[str]:
    """The words that name the quantity asked for."""
    named = {*expected.family.partition("_by_")[0].split("_"), expected.kind.value} - {"count", ""}
    named |= {"correlation"} if expected.standardised else set()
    named |= {word for name in named for word in ALSO_CALLED.get(name, ())}
    is_last = expected.k > 1 and expected.shape in ((), (expected.k,))
    ranks = RANKS.get(str(expected.k), frozenset()) | (RANKS["last"] if is_last else set())
    return ranks.union(named, *(words for words in TOPICS.values() if words & named))


@lru_cache(maxsize=256)
def question_words(names: Names) -> frozenset[str]:
    return frozenset(word for scheme in names for name in scheme for word in words_in(name))


def are_plain_labels(statement: Statement, expected: Expected) -> bool:
    """Whether its words only name the answer or its entries, and so leave a reading sure."""
    plain = WORDS["plain"] | own_words(expected) | question_words(expected.names)
    return all(word in plain or re.fullmatch(r"\d+|\w", word) for word in statement.words)


def may_correct(statement: Statement, expected: Expected) -> bool:
    correcting = WORDS["correcting"] | own_words(expected)
    is_equation = expected.kind is Kind.POLYNOMIAL and not statement.is_one_number
    return is_equation or statement.after == "or" or not correcting.isdisjoint(statement.words)


def require_known(
    statements: list[Statement], answer: list[Statement], placed: bool, expected: Expected
) -> None:
    """From the words that name the answer to the end of the text, each must be known."""
    own = own_words(expected) | question_words(expected.names)
    beside = [words for kinds, words in BESIDE.items() if expected.kind in kinds.split()]
    known = [
        WORDS["plain"],
        WORDS["harmless"],
        *beside,
        set() if placed else _names(answer, expected),
    ]
    first = start = statements.index(answer[0])
    while statements[start].after == " ":  # the same clause, with an earlier figure in it
        start -= 1
    for index, statement in enumerate(statements[start:], start):
        words, is_remark = statement.words, statement not in answer
        if not WORDS["denials"].isdisjoint(set(words) - own):
            raise NotationError("denial")
        if index <= first:
            label = _LEAD_IN.sub("", " ".join(statement.labels)).split()
            words = [*sorted(set(label) - WORDS["leading"]), *statement.trailing.split()]
        elif is_remark and statement.links and _is_called_answer(words, expected):
            raise NotationError("unclear")
        lists = [*known, _QUANTITIES, WORDS["remarking"]] if is_remark else known
        for word in words:
            if not any(word in listed for listed in lists) and not _is_like(word, own):
                raise NotationError("unknown", word)


def _is_called_answer(words: list[str], expected: Expected) -> bool:
    return bool(re.search(rf"\b(ans|answer|final|pc {expected.k})\b", " ".join(words)))


def _is_like(word: str, own: frozenset[str]) -> bool:
    """A symbol, or one of the answer's or question's own words, perhaps cut short or misspelt."""
    alike = [name for name in own if name[0] == word[0]]
    if re.fullmatch(r"\d+|\w|[a-z]{2}", word) or any(name.startswith(word) for name in alike):
        return True
    return bool(get_close_matches(word, alike, 1, cutoff=0.8))


def _names(answer: list[Statement], expected: Expected) -> set[str]:
    """`Maths 62, Physics 55` and `55 apples` bring their own names and units."""
    if expected.kind is Kind.NUMBER:
        return set(answer[-1].trailing.split()[:1])
    if expected.kind is Kind.VALUES or not all(statement.words for statement in answer):
        return set()
    counts = Counter(word for statement in answer for word in statement.words)
    return {word for word in counts if counts[word] < len(answer)} - _QUANTITIES
