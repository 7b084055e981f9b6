"""Which true values a typed number may stand for. No fixed tolerance does this."""

import math
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from eigenpaper.pca.arithmetic import NOISE

LEAST_PLACES = 2


class Entry(Struct, frozen=True, gc=False):
    value: float
    places: int | None = None  # as typed, for a bare decimal or whole number
    worked: bool = False  # a formula with a decimal in it, such as 1/1.414
    percent: bool = False  # it was typed with its % sign
    in_full: bool = False  # 1.110e+02 has dropped no zeros, and shows figures enough

    def as_percentage(self) -> "Entry":
        places = None if self.places is None else self.places + 2
        return Entry(self.value / 100, places, self.worked, True, self.in_full)

    def bounds(self, least: int, scale: float) -> tuple[float, float]:
        size = abs(self.value)
        noise = NOISE * max(size, min(scale, 1)) + 1e-14 * scale
        low, high = size - noise, size + noise
        if self.worked:
            step = 10.0**-least
            cut = math.floor(high / step) * step
            low = min(cut, size - step / 2) - noise
            high = max(high, max(cut + step, size + step / 2) - noise)
        elif self.places is not None:
            # Rounded, it is within half a step; cut off, it is less than a step short.
            step = 10.0 ** -(self.places if self.in_full else max(self.places, least))
            low, high = low - step / 2, max(high, size + step - min(noise, step / 4))
        if size == 0:
            return -high, high
        return (low, high) if self.value > 0 else (-high, -low)


value_of = attrgetter("value")


def places_needed(scale: float) -> int:
    """Enough to show two figures of a part's largest value."""
    if scale >= 0.1 or scale < 1e-12:
        return LEAST_PLACES
    return 1 - math.floor(math.log10(scale) + NOISE)


def misses(entries: Sequence[Entry], truth: Sequence[float], least: int = 0) -> list[int]:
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
