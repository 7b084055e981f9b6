"""What a wrong answer still earns: the marking scheme, less the lines where it slipped."""

from collections.abc import Sequence

from msgspec import Struct

from eigenpaper.grader.judge.key import Key
from eigenpaper.pca.mistakes import MISTAKES
from eigenpaper.pca.quantities import split
from eigenpaper.pca.scheme import Line, has_method, marks_by_line

# A slip is made on a step's last line, unless it is one of these mistakes or in one of these steps.
_IN_THE_METHOD = frozenset({"dropped-bc", "added-bc", "smallest-first", "covariance"})


class Slip(Struct, frozen=True):
    steps: Sequence[str]  # the part's steps in the scheme
    made_on: Sequence[Line]
    skipped: Sequence[str] = ()  # steps that the mistake does without

    def marks(self, out_of: float) -> float:
        scheme = marks_by_line(self.steps, out_of)
        lost = {line for line in scheme if line.step in self.skipped}
        # A line without marks of its own is printed with the next line that has some.
        lines = list(scheme)
        for slipped in self.made_on:
            lost.add(next(line for line in lines[lines.index(slipped) :] if scheme[line]))
        return out_of - sum(scheme[line] for line in lost)

    @property
    def lost_steps(self) -> list[str]:
        lost = {*self.skipped, *(line.step for line in self.made_on)}
        return [step for step in self.steps if step in lost]


def slip_of(key: Key, steps: Sequence[str], mistakes: Sequence[str]) -> Slip:
    """Where these known mistakes are made. With none, the slip is in the last step's result."""
    if not mistakes:
        return Slip(steps, [_line(steps[-1], "")])
    made_on = [_line(_step_of(mistake, key, steps), mistake) for mistake in mistakes]
    swaps = {step: rule for id in mistakes for step, rule in MISTAKES[id].swaps.items()}
    skipped = set(key.route) - set(key.chain.swapping(swaps).route(key.quantity))
    if "eigensystem" in skipped and key.quantity not in ("charpoly", "eigenvalues"):
        skipped |= {"charpoly", "eigenvalues"}
    if "diagonal-product" in mistakes:  # nothing was expanded, so the method earns nothing
        skipped.add("determinant")
    return Slip(steps, made_on, [step for step in steps if step in skipped])


def _step_of(mistake: str, key: Key, steps: Sequence[str]) -> str:
    """The first step that the mistake reaches. A wrong divisor reaches the covariance matrix."""
    for step in steps:
        if any(split(name)[0] in MISTAKES[mistake].swaps for name in key.chain.route(step)):
            return step
    return steps[-1]


def _line(step: str, mistake: str) -> Line:
    in_method = has_method(step) and not _IN_THE_METHOD.isdisjoint({step, mistake})
    return Line(step, is_result=not in_method)
