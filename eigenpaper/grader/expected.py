"""What the reader may know of a part: its kind and its shape, and never its value."""

from msgspec import Struct

from eigenpaper.grader.labels import Names
from eigenpaper.grader.precision import Entry
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.quantities import split

Claim = list[Entry]


class Expected(Struct, frozen=True):
    kind: Kind
    shape: tuple[int, ...]
    k: int = 0  # the number of the component asked about
    names: Names = ()


def expected_of(chain: Chain, quantity: str, names: Names) -> Expected:
    shape = getattr(chain[quantity], "shape", ())
    return Expected(kind_of(quantity) or Kind.NUMBER, shape, split(quantity)[1], names)
