"""One student's answers to one question, judged in the order of the steps."""

import math
from collections.abc import Callable, Mapping
from itertools import chain, islice

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from eigenpaper.grader.judge.carrying import Earlier, is_impossible, leaves_no_work, needs_no_work
from eigenpaper.grader.judge.comparers import Match, aligned, match, typed_values
from eigenpaper.grader.judge.diagnosis import diagnose, entries_off, explain, observe
from eigenpaper.grader.judge.key import Key
from eigenpaper.grader.judge.precision import at_one_place, value_of
from eigenpaper.grader.judge.printed_roots import as_printed
from eigenpaper.grader.judge.step_marks import Slip, slip_of
from eigenpaper.grader.judge.working import holds
from eigenpaper.grader.read import Guess, Names, Reading, read
from eigenpaper.grader.read.reading import Claim, Shown
from eigenpaper.grader.verdict import (
    Status,
    Verdict,
    advice,
    blank,
    reviewed_if_unsure,
    say,
    unreadable,
)
from eigenpaper.notation.build import ONE, ZERO, polynomial
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.tree import Symbol
from eigenpaper.notation.writers.plain import plain
from eigenpaper.pca import Kind, kind_of
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import DIRECTIONS, floats, unit

_NEEDS_REVIEW = frozenset({"near-miss", "too-few-places", "unearned", "hedge", "broken-chain"})
_SLIPS = frozenset({"near-miss", "too-few-places", "other-component"})
_WITHOUT_WORK = (is_impossible, leaves_no_work, needs_no_work)
_MISCOUNTS = {Kind.VALUES: "wrong-count", Kind.POLYNOMIAL: "wrong-degree"}


class Marker(Struct):
    names: Names
    roots: Mapping[int, str]
    lang: str
    steps_of: Callable[[Key], list[str]] | None = None  # set only if steps earn marks
    honest: Earlier = field(default_factory=Earlier)  # earlier answers that may be carried
    stated: Earlier = field(default_factory=Earlier)  # those, and also the invented ones
    directions: dict[str, tuple[Vector, bool]] = {}  # and whether each is signed

    def mark(self, answers: Mapping[str, tuple[Key, str]]) -> dict[str, Verdict]:
        """A verdict for each label, from its key and the text that the student typed."""
        if len(answers) == 1:
            ((label, (key, text)),) = answers.items()
            return {label: self._verdict(key, text, last=True)}
        labels = sorted(answers, key=lambda label: answers[label][0].stage)
        verdicts = {label: self._verdict(*answers[label], label == labels[-1]) for label in labels}
        return {label: verdicts[label] for label in answers}

    def _verdict(self, key: Key, text: str, last: bool) -> Verdict:
        if not text.strip():
            return blank(self.lang)
        try:
            reading = read(text, key.expected(self.names))
        except NotationError as error:
            return unreadable(self.lang, error)
        return reviewed_if_unsure(self.lang, reading, self._judged(reading, key, last))

    def _judged(self, reading: Reading, key: Key, last: bool) -> Verdict:
        for claim in reading.claims:
            if not math.isfinite(sum(map(value_of, claim))):
                return self._wrong(reading.shown, ("not-a-number",))
        if self.directions and key.kind not in DIRECTIONS:
            key = self._with_own_signs(key)
        if not reading.fits or any(len(claim) != len(key.values) for claim in reading.claims):
            return self._misshapen(reading, key)
        if exact := self._agreed(reading, key):
            return self._right(reading, key, exact, last)
        return self._carried(reading, key, last) or self._not_right(reading, key, last)

    def _with_own_signs(self, key: Key) -> Key:
        """With each component pointing as the student's own does."""
        own = {f"pc{split(name)[1]}": v for name, (v, signed) in self.directions.items() if signed}
        oriented = Key(key.chain.having(own), key.quantity)
        oriented.route = key.route  # which still passes through the components
        return oriented

    def _agreed(self, reading: Reading, key: Key, kind: Kind | None = None) -> Match:
        """With the key, or with the key as worked from the roots that the question prints."""
        exact = _every_claim(reading, key, kind)
        if not exact and self.roots:
            worked = (Key(chain, key.quantity) for chain in as_printed(key.chain, self.roots))
            exact = next(filter(None, (_every_claim(reading, one, kind) for one in worked)), None)
        has_false_step = exact and isinstance(reading, Guess) and not holds(reading.working, key)
        return None if has_false_step else exact

    def _right(self, reading: Reading, key: Key, exact: list[float], last: bool) -> Verdict:
        remark = "correct"
        if key.kind in DIRECTIONS:
            if self.directions and self._clashes(key.quantity, floats(exact)):
                return self._wrong(reading.shown, ("not-perpendicular",))
            if not last:
                self._note_direction(key.quantity, exact, reading)
            if next(value for value in exact if abs(value) > 1e-9) < 0:
                remark = "opposite-sign"
        if not last and not (reading.hedged and key.kind in DIRECTIONS):
            self._note(reading.claims[-1], key, exact, honest=True, optional=False)
            self._note_other_sources(reading, key)
        return Verdict(Status.CORRECT, reading.shown, (), say(self.lang, remark))

    def _note_direction(self, quantity: str, vector: list[float], reading: Reading) -> None:
        if split(quantity)[0] in ("pc", "eigenvector"):
            self.directions[quantity] = unit(floats(vector)), not reading.hedged

    def _clashes(self, quantity: str, vector: Vector) -> bool:
        """Components must be perpendicular, to within rounding; eigenvectors, only different."""
        most = 0.02 if kind_of(quantity) is Kind.COMPONENT else 0.9999
        family, k = split(quantity)
        return any(
            split(name)[0] == family and split(name)[1] != k and abs(other @ unit(vector)) > most
            for name, (other, _) in self.directions.items()
        )

    def _carried(self, reading: Reading, key: Key, last: bool) -> Verdict | None:
        if not self.honest:
            return None
        # Work from a slip may be rounded to one place, but the true value may not.
        rounded = replace(reading, claims=list(map(at_one_place, reading.claims)))
        if not _every_claim(rounded, key):
            reading = rounded
        for followed in chain(self.honest.keys_for(key), self.honest.keys_from_own_roots(key)):
            if exact := self._agreed(reading, followed):
                self._note(reading.claims[-1], key, exact, honest=True)
                if not last:
                    self._note_other_sources(reading, key)
                return Verdict(Status.CARRIED, reading.shown, feedback=say(self.lang, "carried"))
        return None

    def _not_right(self, reading: Reading, key: Key, last: bool) -> Verdict:
        claim = reading.claims[-1]
        keys = [key, *islice(self.honest.keys_for(key), 2)]
        for one in chain(keys, self.honest.keys_from_own_roots(key)):
            if isinstance(reading, Guess) and (exact := _every_claim(reading, one)):
                self._note(claim, key, exact, honest=True)
                return self._wrong(reading.shown, ("false-step",))
            if key.kind is Kind.COMPONENT and (
                along := _every_claim(reading, one, Kind.EIGENVECTOR)
            ):
                return self._wrong_length(reading, one, along, is_true_key=one is key)
        if reading.hedged and not _is_one_value_twice(reading, key):
            return self._wrong(reading.shown, ("hedge",))
        if len(reading.claims) > 1 and any(match(one, key) for one in reading.claims):
            self._note(claim, key, None, honest=len(entries_off(claim, key)) <= 1)
            return self._wrong(reading.shown, ("broken-chain",))
        invented = chain(self.stated.keys_for(key), self.stated.keys_from_own_roots(key))
        if any(_every_claim(reading, one) for one in invented):
            self._note(claim, key, None, honest=False)
            return self._wrong(reading.shown, ("unearned",))
        return self._diagnosed(reading, keys, last)

    def _diagnosed(self, reading: Reading, keys: list[Key], last: bool) -> Verdict:
        claim = reading.claims[-1]
        keys = [key for key in keys if len(key.values) == len(claim)]
        key, found = keys[0], diagnose(claim, keys)
        typed = _typed_array(claim, key)
        shows_work = not any(check(typed, one) for one in keys for check in _WITHOUT_WORK)
        if found.explained and shows_work:
            self.honest.imply(found.explained.chain, key, found.mistakes)
        self._note(
            claim,
            key,
            found.exact,
            honest=shows_work and (found.is_slip or found.finding in _SLIPS),
        )

        # An honest slip can also give an answer that shows no work, and only a person can tell.
        # They are asked if it matters: for step marks, or for a later part that may be carried.
        marks_at_stake = self.steps_of is not None or not last
        may_be_honest = found.is_slip and not shows_work and bool(typed.any()) and marks_at_stake
        # Unlabelled means or covariances may be right, with the variables in the student's order.
        order_is_open = key.kind in (Kind.VECTOR, Kind.MATRIX) and not reading.placed
        may_be_right = found.finding == "near-miss" or (
            order_is_open and found.mistakes == ("wrong-order",)
        )
        verdict = self._wrong(reading.shown, found.mistakes, may_be_honest or may_be_right)

        if found.one_entry and found.mistakes == ("one-entry-off",) and key.kind is not Kind.VALUES:
            where = self._where_it_is_wrong(*found.one_entry)
            verdict = replace(verdict, feedback=f"{verdict.feedback} {where}")
        if found.is_slip and shows_work and found.finding != "too-few-places":
            return replace(verdict, slip=self._slip(key, found.mistakes if found.explained else ()))
        return verdict

    def _where_it_is_wrong(self, key: Key, index: int) -> str:
        if key.kind is Kind.POLYNOMIAL:
            power = len(key.values) - 1 - index
            term = plain(polynomial([ONE, *[ZERO] * power], Symbol("λ")))
            return say(self.lang, "place.term" if power else "place.constant", term=term)
        place = [int(n) + 1 for n in np.unravel_index(index, key.array.shape)]
        name = "place.entry" if len(place) == 1 else "place.cell"
        return say(self.lang, name, i=place[0], j=place[-1])

    def _slip(self, key: Key, known_mistakes: tuple[str, ...]) -> Slip | None:
        steps = self.steps_of(key) if self.steps_of else []
        return slip_of(key, steps, known_mistakes) if steps else None

    def _wrong_length(
        self, reading: Reading, key: Key, direction: list[float], is_true_key: bool
    ) -> Verdict:
        claim = reading.claims[-1]
        typed = np.abs(typed_values(claim))
        as_found = 1 in typed or not (typed % 1).any()
        explained = explain(claim, [key])
        if explained:
            mistakes = explained.mistakes
        elif (finding := observe(claim, key)) in _NEEDS_REVIEW:
            mistakes = (finding,)
        else:
            mistakes = ("not-normalised" if as_found else "wrong-length",)
        if len(reading.claims) > 1 and match(claim, key):
            mistakes = ("broken-chain",)
        if is_true_key:
            self._note_direction(key.quantity, direction, reading)
        self._note(claim, key, explained.exact if explained else direction, honest=True)
        feedback, review = advice(self.lang, mistakes), mistakes[0] in _NEEDS_REVIEW
        slip = self._slip(key, ()) if is_true_key else None
        return Verdict(Status.PARTIAL, reading.shown, mistakes, feedback, review, slip)

    def _misshapen(self, reading: Reading, key: Key) -> Verdict:
        kind = key.kind
        if reading.hedged and kind is not Kind.VALUES:
            return self._wrong(reading.shown, ("hedge",))
        claim = reading.claims[-1] if reading.claims else []
        if kind is Kind.MATRIX and claim and (explained := explain(claim, [key])):
            return self._wrong(reading.shown, explained.mistakes, review=True)
        if kind is Kind.MATRIX and len(claim) == len(key.chain.givens.get("data", ())) ** 2:
            return self._wrong(reading.shown, ("rows-as-variables",), review=True)
        return self._wrong(reading.shown, (_MISCOUNTS.get(kind, "wrong-shape"),), review=True)

    def _note(
        self, claim: Claim, key: Key, exact: Match, honest: bool, optional: bool = True
    ) -> None:
        typed = _typed_array(claim, key)
        whole = None if exact is None else floats(exact).reshape(typed.shape)
        if is_impossible(typed, key):
            return
        self.stated.note(key.quantity, typed, whole, optional)
        if honest and not (optional and leaves_no_work(typed, key)):
            self.honest.note(key.quantity, typed, whole, optional)

    def _note_other_sources(self, reading: Reading, key: Key) -> None:
        """One decimal may round both from the true value and from the student's own."""
        if key.quantity in self.honest and any(len(own) > 1 for own in self.honest.values()):
            for followed in islice(self.honest.keys_for(key), 4):
                if exact := _every_claim(reading, followed):
                    self.honest.add(key.quantity, floats(exact).reshape(key.array.shape))

    def _wrong(self, shown: Shown, mistakes: tuple[str, ...], review: bool = False) -> Verdict:
        review = review or not _NEEDS_REVIEW.isdisjoint(mistakes)
        return Verdict(Status.WRONG, shown, mistakes, advice(self.lang, mistakes), review)


def _typed_array(claim: Claim, key: Key) -> Vector:
    typed = typed_values(aligned(claim, key)[0]).reshape(key.array.shape)
    return typed / (typed[0] or 1) if key.kind is Kind.POLYNOMIAL else typed


def _is_one_value_twice(reading: Reading, key: Key) -> bool:
    """`0.6 or 60%` and `±v` offer no real choice, so they are diagnosed as one answer."""
    first, *others = (_typed_array(claim, key) for claim in reading.claims)
    signs = (1, -1) if key.kind in (*DIRECTIONS, Kind.SCORES) else (1,)
    return all(any(np.allclose(first, s * other, rtol=0.01) for s in signs) for other in others)


def _every_claim(reading: Reading, key: Key, kind: Kind | None = None) -> Match:
    """The exact value of the last claim, if every claim is right."""
    *steps, final = reading.claims
    exact = match(final, key, kind)
    if not steps:
        return exact
    # Before an arrow, a component may still be waiting to be normalised.
    loose = reading.steps if key.kind is Kind.COMPONENT else 0
    for index, step in enumerate(steps if exact else ()):
        if not match(step, key, Kind.EIGENVECTOR if index < loose else kind):
            return None
    return exact
