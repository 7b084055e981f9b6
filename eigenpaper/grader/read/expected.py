"""What the reader may know of a part: its kind and its shape, and never its value."""

from msgspec import Struct

from eigenpaper.grader.read.labels import Names
from eigenpaper.grader.read.typed_number import TypedNumber
from eigenpaper.pca import Kind

Claim = list[TypedNumber]


class Expected(Struct, frozen=True):
    kind: Kind
    shape: tuple[int, ...]
    k: int = 0  # the number of the component asked about
    names: Names = ()
