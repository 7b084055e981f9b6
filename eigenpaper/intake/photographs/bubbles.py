"""Reading a row of bubbles."""

from typing import NamedTuple

import cv2
import numpy as np

from eigenpaper.intake.photographs.flattening import SCALE, Ink, Match, pixels
from eigenpaper.sheet_plan import BUBBLE_RADIUS, Bubbles, Point
from eigenpaper.sheet_reading import Doubt, Reading

_REACH = pixels(BUBBLE_RADIUS + 1.3)
_DOWN, _ACROSS = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1] / SCALE
_DISTANCE, _ANGLE = np.hypot(_ACROSS, _DOWN), np.degrees(np.arctan2(_DOWN, _ACROSS))
_INSIDE = _DISTANCE < BUBBLE_RADIUS - 0.7
_WIDER_THAN_A_PEN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))

# The arms of a cross, or the ends of a strike, reach these. Print stands above and below.
_OUTSIDE = [
    (abs(_DISTANCE - BUBBLE_RADIUS - 0.95) < 0.2) & (abs((_ANGLE - angle + 180) % 360 - 180) < 20)
    for angle in (0, 45, 135, 180, -135, -45)
]


class _Bubble(NamedTuple):
    value: str
    touched: float  # the share of it that has any ink
    dark: float  # the share that has clear ink
    arms: int  # of lines that stick out of it


def read_bubbles(ink: Ink, row: Bubbles, match: Match) -> Reading:
    """One bubble is sure if it is shaded or ticked, and any other is plainly crossed out."""
    bubbles = [
        _bubble(ink, value, centre, match)
        for value, centre in zip(row.values, row.centres(), strict=True)
    ]
    marked = [bubble for bubble in bubbles if bubble.touched > 0.12]
    if not marked:
        return Reading()
    best = max(marked, key=lambda bubble: (bubble.arms < 2, bubble.dark, bubble.touched))
    if best.arms >= 2:
        is_shaded = best.dark > 0.8  # if not, the cross may be the student's way to choose
        return Reading("", Doubt.STRUCK) if is_shaded else Reading(best.value, Doubt.UNCLEAR)
    if any(bubble.arms < 3 for bubble in marked if bubble is not best):
        return Reading(best.value, Doubt.SEVERAL)
    return Reading(best.value, None if best.dark > 0.15 else Doubt.FAINT)


def _bubble(ink: Ink, value: str, centre: Point, match: Match) -> _Bubble:
    x, y = int(centre[0] * SCALE) + match.right, int(centre[1] * SCALE) + match.down
    around = ink[y - _REACH : y + _REACH + 1, x - _REACH : x + _REACH + 1]
    inside = around[_INSIDE]
    thin_lines = cv2.morphologyEx(around, cv2.MORPH_TOPHAT, _WIDER_THAN_A_PEN)
    arms = sum(thin_lines[patch].max() > 0.2 for patch in _OUTSIDE)
    return _Bubble(value, (inside > 0.15).mean(), (inside > 0.3).mean(), arms)
