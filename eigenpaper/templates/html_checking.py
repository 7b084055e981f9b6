"""A checker as checking.js reads it. Parts repeat their sentences, so a page holds each once."""

from typing import Any

import msgspec

from eigenpaper.notation.checking import MOST_PLACES, Checker


def for_script(checker: Checker, sentences: dict[str, int]) -> dict[str, Any]:
    """Each sentence is given by its number in `sentences`, to which new ones are added."""

    def numbered(*said: str) -> list[int]:
        return [sentences.setdefault(sentence, len(sentences)) for sentence in said if sentence]

    outcomes = []
    for outcome in checker.outcomes:
        fields = msgspec.to_builtins(outcome)
        said = (fields.pop(name, "") for name in ("title", "advice", "see"))
        fields["says"] = numbered(*said)
        outcomes.append(fields)
    return {
        "ranges": checker.ranges,
        "outcomes": outcomes,
        "anyOrder": checker.any_order,
        "leeway": checker.leeway,
        "mostPlaces": MOST_PLACES,
        "incomplete": {"says": numbered(checker.captions.incomplete)},
    }
