"""Words that cannot be set aside, since they may deny the value, rename it or work on it.

Each check raises `NotationError`, and the answer goes to a teacher.
"""

from difflib import get_close_matches

from eigenpaper.grader.read.labels import own_words, question_words
from eigenpaper.grader.read.reading import Expected
from eigenpaper.grader.read.statements import Statement, head, is_symbol
from eigenpaper.grader.read.vocabulary import TOPICS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind

_KNOWN_LISTS = ("plain", "harmless", "giving", "relating", "each", "twice", "thrice")
_KNOWN = frozenset().union(*(WORDS[name] for name in _KNOWN_LISTS), *TOPICS.values())


def refuse_second_thoughts(statements: list[Statement]) -> None:
    """`9, 1 but the other way round`, `9, 1 or so I thought` and `9, 1. Subtract the mean`."""
    first, last = statements[0], statements[-1]
    later = {*first.trailing.split(), *(word for s in statements[1:] for word in s.words)}
    instructs = WORDS["instructing"] & set(last.words[:2])
    if WORDS["contrasting"] & later or last.after == "or" or instructs:
        raise NotationError("unclear")


def refuse_working_that_changes_answer(
    statement: Statement, topic: str, follows_answer: bool
) -> None:
    """For a statement that starts another topic, and would otherwise be set aside."""
    if statement.label in WORDS["bounds"] and not statement.label.isalpha():  # λ² − 9 > 0
        raise NotationError("denial")
    if statement.after == "." or "after" in statement.words:  # it only explains
        return
    # "v, turned by 90°"
    is_operation = topic in ("changed", "bound") and WORDS["operating"] & {*statement.label.split()}
    # "3, 1, −4 are on PC2" speaks of them all, and "v goes with the smaller eigenvalue 5" of v.
    ends_list = not statement.labels and statement.after == ","
    runs_on = statement.after == " " and (topic == "changed" or "eigenvalue" in statement.words)
    describes_answer = topic in ("component", "changed") and (ends_list or runs_on)
    if (is_operation and follows_answer) or (describes_answer and not statement.is_percentage):
        raise NotationError("unclear")


def refuse_unknown_names(answer: list[Statement], expected: Expected) -> None:
    """`The peaks are 65, 65` and `65, 65 backwards` may mean other values.

    Where every entry has a name, unknown words are the names of its columns or rows.
    """
    if len(answer) > 1 and all(statement.words for statement in answer):
        return
    own = own_words(expected) | question_words(expected.names)
    for statement in answer:
        # A plain number may count anything, as in "55 apples".
        trailing = [] if expected.kind is Kind.NUMBER else statement.trailing.split()
        for words in (head(statement.name.split()), trailing):
            if own.isdisjoint(set(words) - WORDS["vague"]):  # any may stand beside its own name
                _require_known(words, own | _KNOWN)
        _, _, said_to_be = statement.trailing.partition(" is ")
        _require_known(said_to_be.split(), own | WORDS["plain"] | WORDS["approving"])


def _require_known(words: list[str], known: frozenset[str]) -> None:
    if unknown := [word for word in words if not _is_known(word, known)]:
        raise NotationError("unknown", unknown[-1])


def _is_known(word: str, words: frozenset[str]) -> bool:
    """It may be misspelt. A word such as "checking" or "clearly" names nothing."""
    if word in words or is_symbol(word) or word.endswith(("ing", "ly")) or not word[0].isalpha():
        return True
    alike = (other for other in words if other.startswith(word[0]))
    return len(word) > 4 and bool(get_close_matches(word, alike, 1, cutoff=0.8))
