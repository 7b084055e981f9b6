"""What was read on a photographed page of an answer sheet."""

from enum import StrEnum, auto

from msgspec import Struct

from eigenpaper.sheet_plan import PageCode


class Doubt(StrEnum):
    """Why a person must look at a field."""

    UNCLEAR = auto()
    FAINT = auto()
    STRUCK = auto()
    SEVERAL = auto()  # more than one bubble is marked
    HIDDEN = auto()  # the printed field cannot be seen
    LONE_MARK = auto()  # a teacher's mark that most sheets lack, so a student may have filled it


class Reading(Struct, frozen=True, omit_defaults=True):
    text: str = ""  # a plain number, or a bubble's value; the best guess if there is a doubt
    doubt: Doubt | None = None


class PageReading(Struct, frozen=True, omit_defaults=True):
    code: PageCode
    fields: dict[str, Reading]  # by the field's id; those that are surely empty are left out
    has_code: bool = True  # if not, `code` is that of some sheet with the same page
