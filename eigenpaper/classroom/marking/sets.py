"""Which set a script answers, and whether that is in doubt."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from eigenpaper.classroom.entry_sheets import key_text
from eigenpaper.classroom.marking.record import Script
from eigenpaper.classroom.marking.scoring import PartResult, SetDoubt, machine_marks
from eigenpaper.classroom.roster import roll_key
from eigenpaper.paper import Paper, Set

# Marking each script against every set would take the square of the class's size.
RIVALS = 4


class Fit(NamedTuple):
    set: Set
    parts: dict[str, PartResult]

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.parts.values())


def find_set(paper: Paper, text: str) -> Set | None:
    """The set that is written as A, a, "Set A" or (A)."""
    name = roll_key(re.sub(r"(?i)^\W*(set|सेट)\b(\W*no\b)?", "", text)).replace(" ", "")
    return next((s for s in paper.sets if name in (s.name.casefold(), s.name.lstrip("0"))), None)


class Sets:
    def __init__(self, paper: Paper, lang: str) -> None:
        self.paper, self.lang = paper, lang
        self.named = {set_.name: set_ for set_ in paper.sets}

    def fit(self, name: str, script: Script) -> Fit:
        return Fit(self.named[name], machine_marks(self.named[name], script, self.lang))

    def choose(self, script: Script, dealt: str) -> tuple[Fit, SetDoubt | None]:
        """`dealt` is the student's set on the roster, if there is one."""
        if len(self.named) == 1:
            return self.fit(next(iter(self.named)), script), None
        found = find_set(self.paper, script.set)
        written = found.name if found else ""
        if not (dealt or written):
            return max(self._rivals(script), key=lambda fit: fit.marks), SetDoubt("no_set")
        own = self.fit(dealt or written, script)
        if written not in ("", own.set.name):
            # Shared sets get swapped in handing out. A paper with a name on it does not.
            other = self.fit(written, script)
            if len(self.named) < len(self.paper.students) and other.marks > own.marks:
                return other, SetDoubt("two_sets", dealt)
            return own, SetDoubt("two_sets", written)
        better = self._far_better(own, script)
        return own, SetDoubt("other_set", better) if better else None

    def _far_better(self, own: Fit, script: Script) -> str:
        tried = sum(p.part.marks for p in own.parts.values() if p.answer and not p.part.written)
        if own.marks >= 0.65 * tried:
            return ""
        best = max(self._rivals(script), key=lambda fit: fit.marks)
        # Among many sets, guessed letters are bound to fit one.
        telling = (
            p for p in best.parts.values() if len(self.named) <= RIVALS or not p.part.options
        )
        gained = sum(p.marks > own.parts.get(p.part.label, p).marks for p in telling)
        far = best.marks >= 0.6 * tried and best.marks - own.marks >= 0.35 * tried
        return best.set.name if far and gained >= 2 else ""

    def _rivals(self, script: Script) -> list[Fit]:
        """The few sets whose keys share most with the script. A rare number says most."""
        votes = dict.fromkeys(self.named, 0.0)
        for clue in _clues(script.answers):
            for name in (names := self._sets_with.get(clue, ())):
                votes[name] += 1 / len(names)
        return [self.fit(name, script) for name in nlargest(RIVALS, votes, key=votes.__getitem__)]

    @cached_property
    def _sets_with(self) -> dict[tuple[str, str], list[str]]:
        index: dict[tuple[str, str], list[str]] = {}
        for name, set_ in self.named.items():
            key = {part.label: key_text(part) for _, part in set_.parts() if not part.written}
            for clue in _clues(key):
                index.setdefault(clue, []).append(name)
        return index


def _clues(answers: Mapping[str, str]) -> Iterable[tuple[str, str]]:
    """Each answer's numbers, singly and together, or its letter."""
    clues = []
    for label, text in answers.items():
        numbers = re.findall(r"[0-9]+", text[:200])
        whole = " ".join(sorted(numbers)) or text[:8].strip("() ").casefold()
        clues += [(label, clue) for clue in (*numbers, whole)]
    return dict.fromkeys(clues)
