"""One student's answers to one question, judged in the order of the steps."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from eigenpaper.grader.carrying import Earlier, is_impossible, is_trivial
from eigenpaper.grader.clauses import Denied
from eigenpaper.grader.comparers import Key, Match, aligned, match, typed_values
from eigenpaper.grader.diagnosis import entries_off, explain, is_near, observe
from eigenpaper.grader.expected import Claim, expected_of
from eigenpaper.grader.labels import Names
from eigenpaper.grader.printed import Printed, as_written
from eigenpaper.grader.reading import read
from eigenpaper.grader.shapes import Reading
from eigenpaper.grader.verdict import Status, Verdict, advice, blank, say, unreadable
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.pca.sameness import DIRECTIONS, floats, unit

_REVIEWED = frozenset({"near-miss", "too-few-places", "unearned", "denial", "wrong-order"})


@dataclass
class Script:
    chain: Chain
    names: Names = ()
    roots: Mapping[int, str] = field(default_factory=dict)
    lang: str = "en"
    honest: Earlier = field(default_factory=Earlier)  # what may be carried
    stated: Earlier = field(default_factory=Earlier)  # that, and what was invented
    directions: dict[str, tuple[Vector, bool]] = field(default_factory=dict)  # and if it is signed

    def mark(self, answers: Mapping[str, tuple[str, str]]) -> dict[str, Verdict]:
        """From each label's quantity and typed text."""
        if len(answers) == 1:
            return {label: self._verdict(*answer, last=True) for label, answer in answers.items()}
        labels = sorted(answers, key=lambda label: self._stage(answers[label][0]))
        verdicts = {label: self._verdict(*answers[label], label == labels[-1]) for label in labels}
        return {label: verdicts[label] for label in answers}

    def _stage(self, quantity: str) -> tuple[int, int]:
        return len(self.chain.route(quantity)), split(quantity)[1]

    def _verdict(self, quantity: str, text: str, last: bool) -> Verdict:
        if not text.strip():
            return blank(self.lang)
        quantity = full_name(quantity)
        try:
            reading = read(text, expected_of(self.chain, quantity, self.names))
        except NotationError as error:
            return unreadable(self.lang, error)
        except Denied:
            return self._wrong(" ".join(text.split())[:80], ("denial",))
        if not math.isfinite(sum([entry.value for claim in reading.claims for entry in claim])):
            return self._wrong(reading.shown, ("not-a-number",))
        key = Key(self._oriented(self.chain, quantity), quantity)
        if not reading.fits or len(reading.claims[-1]) != len(key.values):
            return self._misshapen(reading, key)
        for right in self._keys(key):
            if exact := _agreed(reading, right):
                return self._right(reading, key, exact, last)
        return self._not_right(reading, key)

    def _oriented(self, chain: Chain, quantity: str) -> Chain:
        """With each component pointing as the student's own does."""
        if not self.directions or kind_of(quantity) in DIRECTIONS:
            return chain
        own = {name: vector for name, (vector, signed) in self.directions.items() if signed}
        return chain.having({f"pc{split(name)[1]}": vector for name, vector in own.items()})

    def _keys(self, key: Key) -> Iterator[Key]:
        """The key, and the key as worked from the roots that the question prints."""
        yield key
        for rationalised in (False, True) if self.roots else ():
            arithmetic, givens = Printed(self.roots, rationalised), dict(key.chain.givens)
            for name in [name for name in givens if kind_of(name) in DIRECTIONS]:
                givens[name] = vector = as_written(givens[name])
                if kind_of(name) is Kind.COMPONENT:
                    givens[name] = vector / arithmetic.sqrt(vector @ vector)
            yield Key(Chain(arithmetic, givens, key.chain.swaps), key.quantity)

    def _right(self, reading: Reading, key: Key, exact: list[float], last: bool) -> Verdict:
        remark = "correct"
        if key.kind in DIRECTIONS:
            if self.directions and self._clashes(key.quantity, floats(exact)):
                return self._wrong(reading.shown, ("not-perpendicular",))
            if not last:
                self._point(key.quantity, exact, reading)
            if next(value for value in exact if abs(value) > 1e-9) < 0:
                remark = "opposite-sign"
        if not last and not (reading.hedged and key.kind in DIRECTIONS):
            self._note(reading.claims[-1], key, exact, honest=True, optional=False)
        return Verdict(Status.CORRECT, reading.shown, feedback=say(self.lang, remark))

    def _point(self, quantity: str, vector: list[float], reading: Reading) -> None:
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

    def _not_right(self, reading: Reading, key: Key) -> Verdict:
        quantity, claim = key.quantity, reading.claims[-1]
        route = self.chain.route(quantity) or [quantity]
        own = [Key(chain, quantity) for chain in self.honest.chains(key.chain, route)]
        if key.kind is Kind.COMPONENT and (direction := _agreed(reading, key, Kind.EIGENVECTOR)):
            return self._wrong_length(reading, key, direction)
        for followed in (worked for one in own for worked in self._keys(one)):
            if exact := _agreed(reading, followed):
                self._note(claim, key, exact, honest=True)
                return Verdict(Status.CARRIED, reading.shown, feedback=say(self.lang, "carried"))
        for followed in own[:2] if kind_of(quantity) is Kind.COMPONENT else ():
            if direction := _agreed(reading, followed, Kind.EIGENVECTOR):
                return self._wrong_length(reading, followed, direction, true=False)
        if len(reading.claims) > 1 and any(match(one, key) for one in reading.claims):
            if not reading.hedged:
                self._note(claim, key, None, honest=len(entries_off(claim, key)) <= 1)
            near = all(is_near(one, key) for one in reading.claims)
            return self._wrong(
                reading.shown, ("hedge" if reading.hedged else "broken-chain",), near
            )
        if any(_agreed(reading, Key(c, quantity)) for c in self.stated.chains(key.chain, route)):
            self._note(claim, key, None, honest=False)
            return self._wrong(reading.shown, ("unearned",))
        return self._diagnosed(reading, [key, *own[:2]])

    def _diagnosed(self, reading: Reading, keys: list[Key]) -> Verdict:
        """Against the true key, and against what the student's own earlier answers lead to."""
        claim = reading.claims[-1]
        keys = [key for key in keys if len(key.values) == len(claim)]
        seen = [observe(claim, key) for key in keys]
        finding = next((found for found in seen if found != "no-match"), "no-match")
        explained = None
        if finding not in ("scores-sign", "zero-vector", "percent-scale"):
            # A pair of mistakes can give almost any one number by chance.
            pairs = len(claim) > 1 and finding in ("no-match", "one-entry-off", "wrong-order")
            tries = (explain(claim, key, n) for n in (1, 2)[: 1 + pairs] for key in keys)
            explained = next(filter(None, tries), None)
        mistakes, exact = explained or ((finding,), None)
        slips = [off for key in keys if len(off := entries_off(claim, key)) == 1]
        rounded = finding in ("near-miss", "too-few-places")
        self._note(claim, keys[0], exact, honest=bool(explained or slips or rounded))
        verdict = self._wrong(reading.shown, mistakes, review=finding == "near-miss")
        if mistakes == ("one-entry-off",) and keys[0].kind is not Kind.VALUES:
            shape = np.shape(keys[0].chain[keys[0].quantity])
            place = [int(n) + 1 for n in np.unravel_index(slips[0][0], shape)]
            where = say(
                self.lang, f"place.{('entry', 'cell')[len(place) - 1]}", i=place[0], j=place[-1]
            )
            return Verdict(verdict.status, verdict.read_as, mistakes, f"{verdict.feedback} {where}")
        return verdict

    def _wrong_length(
        self, reading: Reading, key: Key, direction: list[float], true: bool = True
    ) -> Verdict:
        claim = reading.claims[-1]
        length = float(np.linalg.norm(typed_values(claim)))
        explained = explain(claim, key, 1)
        mistakes = (
            explained[0] if explained else ("not-normalised" if length > 1.2 else "wrong-length",)
        )
        if not explained and (finding := observe(claim, key)) in _REVIEWED:
            mistakes = (finding,)
        if len(reading.claims) > 1 and match(claim, key):
            mistakes = ("broken-chain",)
        if true:
            self._point(key.quantity, direction, reading)
        self._note(claim, key, explained[1] if explained else direction, honest=True)
        review = mistakes[0] in _REVIEWED or mistakes == ("broken-chain",)
        return Verdict(Status.PARTIAL, reading.shown, mistakes, advice(self.lang, mistakes), review)

    def _misshapen(self, reading: Reading, key: Key) -> Verdict:
        kind = key.kind
        if reading.hedged and kind is not Kind.VALUES:
            return self._wrong(reading.shown, ("hedge",))
        claim = reading.claims[-1] if reading.claims else []
        if kind is Kind.MATRIX and claim and (explained := explain(claim, key, 1)):
            return self._wrong(reading.shown, explained[0])
        if kind is Kind.MATRIX and len(claim) == len(key.chain.givens.get("data", ())) ** 2:
            return self._wrong(reading.shown, ("rows-as-variables",))
        finding = {Kind.VALUES: "wrong-count", Kind.POLYNOMIAL: "wrong-degree"}.get(
            kind or Kind.NUMBER
        )
        # More numbers than were asked for may be a right answer among its working.
        return self._wrong(reading.shown, (finding or "wrong-shape",), len(claim) > len(key.values))

    def _note(
        self, claim: Claim, key: Key, exact: Match, honest: bool, optional: bool = True
    ) -> None:
        truth = floats(key.chain[key.quantity])
        typed = typed_values(aligned(claim, key)[0]).reshape(truth.shape)
        whole = None if exact is None else floats(exact).reshape(truth.shape)
        if key.kind is Kind.POLYNOMIAL:
            typed = typed / (typed[0] or 1)
        if is_impossible(typed, truth):
            return
        self.stated.note(key.quantity, typed, whole, optional)
        if honest and not (optional and is_trivial(key.quantity, typed, truth)):
            self.honest.note(key.quantity, typed, whole, optional)

    def _wrong(self, shown: str, mistakes: tuple[str, ...], review: bool = False) -> Verdict:
        review = review or not _REVIEWED.isdisjoint(mistakes)
        return Verdict(Status.WRONG, shown, mistakes, advice(self.lang, mistakes), review)


def _agreed(reading: Reading, key: Key, kind: Kind | None = None) -> Match:
    """The exact value of the last claim, if every claim is right."""
    *steps, final = reading.claims
    exact = match(final, key, kind)
    # Before an arrow, a component may still be waiting to be normalised.
    loose = reading.working if key.kind is Kind.COMPONENT else 0
    for index, step in enumerate(steps if exact else ()):
        if not match(step, key, Kind.EIGENVECTOR if index < loose else kind):
            return None
    return exact
