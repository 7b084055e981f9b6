"""A number that remembers how precisely it was typed."""

import math

from msgspec import Struct

from eigenpaper.pca.arithmetic import NOISE


class TypedNumber(Struct, frozen=True, gc=False):
    value: float
    places: int | None = None  # as typed, for a bare decimal or whole number
    worked: bool = False  # a formula with a decimal in it, such as 1/1.414
    percent: bool = False  # it was typed with its % sign
    in_full: bool = False  # 1.110e+02 has dropped no zeros, and shows figures enough

    def as_percentage(self) -> "TypedNumber":
        places = None if self.places is None else self.places + 2
        return TypedNumber(self.value / 100, places, self.worked, True, self.in_full)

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
