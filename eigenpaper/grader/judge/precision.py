"""Which true values a typed number may stand for. No fixed tolerance does this."""

import math
from collections.abc import Sequence
from operator import attrgetter

from eigenpaper.grader.read.typed_number import TypedNumber
from eigenpaper.pca.arithmetic import NOISE

LEAST_PLACES = 2


value_of = attrgetter("value")


def places_needed(scale: float) -> int:
    """Enough to show two figures of a part's largest value."""
    if scale >= 0.1 or scale < 1e-12:
        return LEAST_PLACES
    return 1 - math.floor(math.log10(scale) + NOISE)


def misses(entries: Sequence[TypedNumber], truth: Sequence[float], least: int = 0) -> list[int]:
    """The positions at which the entries are not the true values."""
    off = []
    scale = 0.0
    for index, entry in enumerate(entries):
        value = truth[index]
        if abs(entry.value - value) <= NOISE * abs(value):
            continue
        if not scale:
            scale = max(map(abs, truth))
            least, scale = least or places_needed(scale), scale if scale > 1e-12 else 1
        low, high = entry.bounds(least, scale)
        if not low <= value <= high:
            off.append(index)
    return off
