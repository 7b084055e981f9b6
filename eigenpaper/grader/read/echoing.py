"""An answer as it was read. It is printed only when someone asks to see it."""

from msgspec import Struct

from eigenpaper.grader.read.expected import Claim, Expected
from eigenpaper.notation.printers.plain import plain
from eigenpaper.notation.tree import MINUS, Node
from eigenpaper.pca import Kind


class Joined(Struct, frozen=True):
    pieces: list["Shown"] | list[Node]
    by: str = ", "

    def __str__(self) -> str:
        return self.by.join(plain(p) if isinstance(p, Node) else str(p) for p in self.pieces)


class Placed(Struct, frozen=True):
    """The entries in their places, after the formula if there was one."""

    nodes: list[Node]
    claim: Claim
    expected: Expected
    both_signs: bool = False

    def __str__(self) -> str:
        if not self.expected.shape:
            return str(Joined(self.nodes))
        worked = self.both_signs or any(entry.places is None for entry in self.claim)
        values = self._values().replace("-", MINUS)
        return f"{Joined(self.nodes)} ≈ {values}" if worked else values

    def _values(self) -> str:
        figures = [
            format(entry.value * 100, ".10g") + "%"
            if entry.percent
            else format(entry.value + 0.0, ".5g" if entry.places is None else ".12g")
            for entry in self.claim
        ]
        if len(self.expected.shape) == 2:
            width = self.expected.shape[1]
            rows = (", ".join(figures[n : n + width]) for n in range(0, len(figures), width))
            return f"[{'; '.join(rows)}]"
        listed = ", ".join(figures)
        return listed if self.expected.kind is Kind.VALUES else f"({listed})"


Shown = str | Joined | Placed
