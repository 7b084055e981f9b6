"""What the reader may know of a part: its kind and its shape, and never its value."""

from msgspec import Struct

from eigenpaper.grader.labels import Names
from eigenpaper.grader.precision import Entry
from eigenpaper.pca import Kind

Claim = list[Entry]


class Expected(Struct, frozen=True):
    kind: Kind
    shape: tuple[int, ...]
    k: int = 0  # the number of the component asked about
    names: Names = ()
