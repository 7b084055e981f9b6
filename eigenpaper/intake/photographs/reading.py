"""Reading one photograph: find the page, flatten it, and read each of its fields."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from eigenpaper.boxes import PLAIN_NUMBER
from eigenpaper.errors import UserError
from eigenpaper.intake.photographs import flattening
from eigenpaper.intake.photographs.bubbles import read_bubbles
from eigenpaper.intake.photographs.flattening import Ink, Picture, Warp
from eigenpaper.intake.photographs.recogniser import Digit, recognise
from eigenpaper.intake.photographs.writing import DIGIT, Writing, cut_up, is_barred
from eigenpaper.sheet_plan import Page, PageCode, SheetPlan
from eigenpaper.sheet_reading import Doubt, PageReading, Reading

_BLURRED = "is too blurred or too small to read; photograph it again, closer and in good light"
_CROPPED = "does not show the whole page; photograph it again with all ten black squares in view"
_MOST_BLUR = 0.38  # millimetres


class Unreadable(UserError):
    """The end of a sentence that starts with the photograph's name."""


class FlatPage(NamedTuple):
    reading: PageReading
    jpeg: bytes


def read_photograph(photograph: Picture, plan: SheetPlan) -> FlatPage | None:
    """A blank page, such as the back of a scanned sheet, gives nothing."""
    warp = _find_page(photograph)
    if warp is None:
        return None
    flat = warp.flattened(photograph)
    if flattening.blur_of(flat, warp) > _MOST_BLUR:
        raise Unreadable(_BLURRED)
    code = flattening.read_code(flat)
    has_code = code is not None
    code = code or _page_that_matches(flattening.ink_of(flat), plan)
    if not plan.has(code):
        raise Unreadable("is an answer sheet of another paper; mark it with that paper")
    page = plan.page(code)
    warp = flattening.refined(warp, flat, page)
    if not _shows_every_field(photograph, warp, page):
        raise Unreadable(_CROPPED)
    flat = warp.flattened(photograph)
    fields = _read_fields(flattening.ink_of(flat), page)
    jpeg = cv2.imencode(".jpg", flat, [cv2.IMWRITE_JPEG_QUALITY, 40])[1].tobytes()
    return FlatPage(PageReading(code, fields, has_code), jpeg)


def _find_page(photograph: Picture) -> Warp | None:
    on_page, in_photograph = flattening.find_markers(photograph)
    pages = list(flattening.find_pages(on_page, in_photograph))
    if len(pages) == 1:
        return pages[0]
    if pages:
        raise Unreadable("shows more than one page; photograph each page by itself")
    if len(on_page) >= 8:
        raise Unreadable(f"is blurred, or {_CROPPED}")
    if _is_blank(photograph):
        return None
    raise Unreadable(
        "shows no answer sheet that can be made out; if it is one, photograph it again, "
        "sharp and whole"
    )


def _page_that_matches(ink: Ink, plan: SheetPlan) -> PageCode:
    """With no QR code, the printed fields still tell which page it is, though not whose."""
    sheets = {sheet.layout: number for number, sheet in enumerate(plan.sheets)}
    for sheet in sheets.values():
        for number, page in enumerate(plan.layout(sheet).pages):
            if all(flattening.matched(ink, field, reach=3).found for field in page.fields):
                return PageCode(plan.stamp, sheet, number)
    raise Unreadable("has no QR code that can be read; photograph it again with both in view")


def _is_blank(photograph: Picture) -> bool:
    """White paper with a few specks at most. A dark or blurred picture is not blank."""
    return bool((photograph < 200).mean() < 0.002)


def _shows_every_field(photograph: Picture, warp: Warp, page: Page) -> bool:
    corners = [
        (x, y)
        for field in page.fields
        for x in (field.x, field.x + field.width)
        for y in (field.y, field.y + field.height)
    ]
    seen = warp(np.array(corners))
    return bool((seen >= 0).all() and (seen < photograph.shape[::-1]).all())


def _read_fields(ink: Ink, page: Page) -> dict[str, Reading]:
    matches = {field.id: flattening.matched(ink, field, reach=1) for field in page.fields}
    readings = {row.id: read_bubbles(ink, row, matches[row.id]) for row in page.bubbles}
    written = {box.id: cut_up(ink, box, matches[box.id]) for box in page.all_boxes}
    digits = iter(recognise([digit for writing in written.values() for digit in writing.digits]))
    readings |= {id: _number(writing, digits) for id, writing in written.items()}
    for field in page.fields:
        if not flattening.is_in_view(ink, field, matches[field.id]):
            readings[field.id] = Reading(readings[field.id].text, Doubt.HIDDEN)
    return {id: reading for id, reading in readings.items() if reading != Reading()}


def _number(writing: Writing, digits: Iterator[Digit]) -> Reading:
    """Takes as many digits as the writing has."""
    own = [next(digits) for _ in writing.digits]
    text = writing.pattern.replace(DIGIT, "{}").format(*(digit.text for digit in own))
    if text and not PLAIN_NUMBER.fullmatch(text):
        guess = PLAIN_NUMBER.search(text)
        return Reading(guess[0] if guess else "", Doubt.UNCLEAR)
    sure = all(
        digit.sure and (digit.text == "4" or not is_barred(picture))  # a 4 has a bar of its own
        for digit, picture in zip(own, writing.digits, strict=True)
    )
    return Reading(text, writing.doubt or (None if sure else Doubt.UNCLEAR))
