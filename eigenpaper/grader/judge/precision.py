"""Which true values a typed number may stand for. No fixed tolerance does this."""

import math
from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from eigenpaper.grader.read.reading import Claim, TypedNumber
from eigenpaper.pca.arithmetic import NOISE

LEAST_PLACES = 2


value_of = attrgetter("value")


def bounds(entry: TypedNumber, least: int, scale: float) -> tuple[float, float]:
    size = abs(entry.value)
    noise = NOISE * max(size, min(scale, 1)) + 1e-14 * scale
    low, high = size - noise, size + noise
    if entry.worked:
        step = 10.0**-least
        cut = math.floor(high / step) * step
        low = min(cut, size - step / 2) - noise
        high = max(high, max(cut + step, size + step / 2) - noise)
    elif entry.places is not None:
        # Rounded, it is within half a step; cut off, it is less than a step short.
        step = 10.0 ** -(entry.places if entry.in_full else max(entry.places, least))
        low, high = low - step / 2, max(high, size + step - min(noise, step / 1000))
    if size == 0:
        return -high, high
    return (low, high) if entry.value > 0 else (-high, -low)


def places_needed(scale: float) -> int:
    """Enough to show two figures of a part's largest value."""
    if scale >= 0.1 or scale < 1e-12:
        return LEAST_PLACES
    return 1 - math.floor(math.log10(scale) + NOISE)


def at_one_place(claim: Claim) -> Claim:
    """The claim, allowed to be rounded to one place, if that leaves it two figures."""
    if max(abs(entry.value) for entry in claim) < 1:
        return claim
    return [replace(e, places=1, in_full=True) if e.places in (0, 1) else e for e in claim]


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
        low, high = bounds(entry, least, scale)
        if not low <= value <= high:
            off.append(index)
    return off
