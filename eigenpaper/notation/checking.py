"""What a page needs to check a typed answer by itself: ranges, and what to say of each."""

from msgspec import Struct

from eigenpaper.boxes import Boxes

Range = tuple[float, float]

MOST_PLACES = 6  # a longer decimal is cut off there before it is compared


class Ranges(Struct, frozen=True, array_like=True):
    """The typed numbers that stand for one value. They depend on how the number is typed."""

    exact: Range  # whole numbers over a divisor or a root
    worked: Range  # the same, with a decimal among them
    # A bare number, by its places: none, one, two. The last holds for any more places too.
    decimals: tuple[Range | None, ...]


class Outcome(Struct, frozen=True, omit_defaults=True):
    """One answer that the page knows. With neither entries nor a direction, it is any other."""

    status: str
    entries: tuple[int, ...] = ()  # for each entry, the place of its `Ranges` in the checker
    direction: tuple[float, ...] = ()  # or else any multiple of this vector
    title: str = ""
    advice: str = ""
    see: str = ""  # the section of the lesson


class Captions(Struct, frozen=True):
    """The wording round the boxes."""

    entry: str
    divisor: str
    root: str
    check: str
    incomplete: str


class Checker(Struct, frozen=True, omit_defaults=True):
    """The first outcome that an answer fits is its verdict."""

    boxes: Boxes
    captions: Captions
    ranges: tuple[Ranges, ...]
    outcomes: tuple[Outcome, ...]
    any_order: bool = False  # the entries are compared largest first
    leeway: Ranges | None = None  # how far short of and beyond a typed entry a direction's may be
