"""Which set a script answers, and whether that is in doubt."""

import re
from collections import Counter
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from eigenpaper.gradebook.attendance import Script
from eigenpaper.gradebook.entries import SET
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.gradebook.scoring import PartResult, SetDoubt, machine_marks
from eigenpaper.gradebook.verdicts import Judge
from eigenpaper.paper import Paper, Question, Set, key_text
from eigenpaper.pca import FLOATING

# Marking each script against every set would take the square of the class's size.
RIVALS = 4


class Fit(NamedTuple):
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
        dealt = script.student.set  # on the roster, if there is one
        found = find_set(self.paper, script.set) if script.set else None
        written = found.name if found else ""
        all_drawn = bool(script.variants) and script.answered.keys() <= script.variants.keys()
        if len(self.named) == 1 or all_drawn or not script.sent:  # no mark depends on the choice
            return self.fit(dealt or written or self.paper.sets[0].name, script), None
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
        best = max([own, *self._rivals(script, own.set.name)], key=lambda fit: fit.marks)
        # Among many sets, guessed letters are bound to fit one.
        telling = (
            p for p in best.parts.values() if len(self.named) <= RIVALS or not p.part.options
        )
        gained = sum(p.marks > own.parts.get(p.part.label, p).marks for p in telling)
        far = best.marks >= 0.6 * tried and best.marks - own.marks >= 0.35 * tried
        return best.set.name if far and gained >= 2 else ""

    def _rivals(self, script: Script, own: str = "") -> list[Fit]:
        """Among many sets, only a few whose keys the script echoes as often as its own, or more."""
        names = [name for name in self.named if name != own]
        if len(self.named) > RIVALS:
            echoes: Counter[str] = Counter()
            for label, text in script.answered.items():
                figures = _figures(text)
                keys = self._keys.get(label, {})
                echoes.update({name for key in keys if key <= figures for name in keys[key]})
            likeliest = nlargest(RIVALS, names, key=echoes.__getitem__)
            least = max(echoes[own], 1) if own else 0
            names = [name for name in likeliest if echoes[name] >= least]
        return [self.fit(name, script) for name in names]

    @cached_property
    def _keys(self) -> dict[str, dict[frozenset[str], list[str]]]:
        """For each label, the figures of each right answer, exact or in decimals, and its sets."""
        index: dict[str, dict[frozenset[str], list[str]]] = {}
        for name, set_ in self.named.items():
            for question in set_.questions:
                chain = question.chain(FLOATING)
                for part in (part for part in question.parts if not part.written):
                    texts = [key_text(part)]
                    if part.ask and not part.options:
                        texts.append(" ".join(f"{x:.6f}" for x in np.ravel(chain[part.ask])))
                    for figures in set(map(_figures, texts)):
                        index.setdefault(part.label, {}).setdefault(figures, []).append(name)
        return index


def _figures(answer: str) -> frozenset[str]:
    """An answer's numbers, unsigned and cut off at one decimal place; or else its letter."""
    numbers = re.findall(r"([0-9]+)(?:\.([0-9]))?[0-9]*", answer[:400])
    figures = [f"{whole}.{tenths or 0}" for whole, tenths in numbers]
    return frozenset(figures or [answer[:8].strip("() ").casefold()])
