"""Which set a script answers, and whether that is in doubt."""

import re
from heapq import nlargest
from typing import NamedTuple

from msgspec.structs import replace

from eigenpaper.gradebook.attendance import Script
from eigenpaper.gradebook.entries import SET
from eigenpaper.gradebook.key_index import matching_answers
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import PartResult, SetDoubt, machine_marks
from eigenpaper.gradebook.verdicts import Judge
from eigenpaper.paper import Paper, Question, Set

# A script is tried against this many other sets at most. Trying all would be slow in a large class.
RIVALS = 4

# Shares of the marks that a student attempted. Another set is suggested only if their own gives
# under the first, and the other gives at least the second, and leads by the third.
_SURE_SHARE, _LEAST_RIVAL_SHARE, _LEAST_LEAD = 0.65, 0.6, 0.35


class Fit(NamedTuple):
    """A script, marked by the machine against one set."""

    set: Set
    parts: dict[str, PartResult]

    @property
    def marks(self) -> float:
        """Without negative marks, since it measures how much of the key a script matches."""
        return sum(max(part.marks, 0) for part in self.parts.values())


def find_set(paper: Paper, text: str) -> Set | None:
    """The set that is written as A, a, "Set A" or (A)."""
    name = roll_key(re.sub(r"(?i)^\W*(set|सेट)\b(\W*no\b)?", "", text)).replace(" ", "")
    return next((s for s in paper.sets if name in (s.name.casefold(), s.name.lstrip("0"))), None)


class Sets:
    def __init__(self, paper: Paper, judge: Judge) -> None:
        self.paper, self.judge = paper, judge
        self.named = {set_.name: set_ for set_ in paper.sets}

    def fit(self, name: str, script: Script) -> Fit:
        set_ = self._as_drawn(self.named[name], script) if script.variants else self.named[name]
        return Fit(set_, machine_marks(set_, script, self.judge))

    def _as_drawn(self, set_: Set, script: Script) -> Set:
        """A Moodle quiz draws each question from any set."""

        def drawn(own: Question) -> Question:
            others = self.named[script.set_behind(own, set_.name)].questions
            place = own.number, own.alternative
            return next((q for q in others if (q.number, q.alternative) == place), own)

        return replace(set_, questions=tuple(map(drawn, set_.questions)))

    def choose(self, script: Script) -> tuple[Fit, SetDoubt | None]:
        if (chosen := script.marks.get(SET)) and chosen.value in self.named:
            return self.fit(chosen.value, script), None
        on_roster = script.student.set  # "" if there is no roster
        found = find_set(self.paper, script.set) if script.set else None
        written = found.name if found else ""
        # Moodle says which set each question came from.
        all_drawn = bool(script.variants) and script.answered.keys() <= script.variants.keys()
        if len(self.named) == 1 or all_drawn or not script.sent:
            # No mark depends on the choice.
            return self.fit(on_roster or written or self.paper.sets[0].name, script), None
        if not (on_roster or written):
            return max(self._rivals(script), key=lambda fit: fit.marks), SetDoubt("no_set")
        own = self.fit(on_roster or written, script)
        if written not in ("", own.set.name):
            # Shared sets get swapped in handing out. A paper with a name on it does not.
            other = self.fit(written, script)
            if len(self.named) < len(self.paper.students) and other.marks > own.marks:
                return other, SetDoubt("two_sets", on_roster)
            return own, SetDoubt("two_sets", written)
        better = self._far_better(own, script)
        return own, SetDoubt("other_set", better) if better else None

    def _far_better(self, own: Fit, script: Script) -> str:
        """The name of a set that the answers fit far better than their own, or else ""."""
        tried = sum(p.part.marks for p in own.parts.values() if p.answer and not p.part.written)
        if own.marks >= _SURE_SHARE * tried:
            return ""
        best = max([own, *self._rivals(script, own.set.name)], key=lambda fit: fit.marks)
        if best.marks < _LEAST_RIVAL_SHARE * tried or best.marks - own.marks < _LEAST_LEAD * tried:
            return ""
        gains = [
            p for k, p in best.parts.items() if k in own.parts and p.marks > own.parts[k].marks
        ]
        if len(self.named) > RIVALS:  # among many sets, guessed letters are bound to fit one
            gains = [p for p in gains if not p.part.options]
        return best.set.name if len(gains) >= 2 else ""

    def _rivals(self, script: Script, own: str = "") -> list[Fit]:
        """The script against other sets. Of many, only those whose keys it resembles most."""
        names = [name for name in self.named if name != own]
        if len(self.named) > RIVALS:
            matches = matching_answers(self.paper, script.answered)
            fewest = max(matches[own], 1) if own else 0
            likeliest = nlargest(RIVALS, names, key=lambda name: matches[name])
            names = [name for name in likeliest if matches[name] >= fewest]
        return [self.fit(name, script) for name in names]
