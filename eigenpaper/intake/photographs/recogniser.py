"""Naming handwritten digits, with the PP-OCR model that the rapidocr package carries.

OpenCV runs the model. rapidocr itself is never imported, since it can download other models, and
nor is onnxruntime, which reports its use to its maker.
"""

import string
import threading
from collections.abc import Sequence
from importlib.metadata import distribution
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from eigenpaper.intake.photographs.flattening import Ink

MODEL = str(distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx"))

_ZERO = 1 + len(string.punctuation)  # the model's classes are a blank, punctuation, digits, …
_LINE_HEIGHT, _FRAME = 48, 8  # the model takes a line, and names a class for each frame of it
_SLOT = 3 * _FRAME  # the room for one digit
_IN_A_LINE = 10
_THREAD = threading.local()

_LEAST_LEAD = 0.8  # of the likeliest digit, as a share of all ten
_LEAST_CHANCE = 0.3  # that the picture is this digit, and no letter or scrawl


class Digit(NamedTuple):
    text: str
    sure: bool


def recognise(pictures: Sequence[Ink]) -> list[Digit]:
    """Each is read twice: as it is, and then upright, larger and among other neighbours."""
    if not pictures:
        return []
    as_written = _chances(pictures, height=24)
    upright = _chances([_upright(picture) for picture in reversed(pictures)], height=30)[::-1]
    chances = (as_written + upright) / 2
    best = chances.max(axis=1)
    sure = (best >= _LEAST_CHANCE) & (best >= _LEAST_LEAD * chances.sum(axis=1))
    return [Digit(str(row.argmax()), bool(ok)) for row, ok in zip(chances, sure, strict=True)]


def _chances(pictures: Sequence[Ink], height: int) -> NDArray[Any]:
    """For each picture, the chance of each digit.

    Alone, a digit is often taken for a letter. In a line of other digits it seldom is, so the
    last line is filled up by starting again.
    """
    if not hasattr(_THREAD, "model"):
        _THREAD.model = cv2.dnn.readNetFromONNX(MODEL)
    slots = [_in_slot(picture, height) for picture in pictures]
    chances = []
    for start in range(0, len(slots), _IN_A_LINE):
        line = np.hstack([slots[(start + place) % len(slots)] for place in range(_IN_A_LINE)])
        padded = np.pad(line, ((0, 0), (_FRAME, _FRAME)))
        _THREAD.model.setInput(np.tile(1 - 2 * padded, (1, 3, 1, 1)))
        frames = _THREAD.model.forward()[0, 1:-1, _ZERO : _ZERO + 10]
        chances.append(frames.reshape(_IN_A_LINE, -1, 10).max(axis=1))
    return np.vstack(chances)[: len(slots)]


def _in_slot(picture: Ink, height: int) -> Ink:
    width = int(np.clip(picture.shape[1] * height / picture.shape[0], 2, _SLOT - 2))
    scaled = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    top, left = (_LINE_HEIGHT - height) // 2, (_SLOT - width) // 2
    canvas = np.zeros((_LINE_HEIGHT, _SLOT), np.float32)
    canvas[top : top + height, left : left + width] = np.minimum(1, scaled / (0.8 * scaled.max()))
    return canvas


def _upright(picture: Ink) -> Ink:
    """Without its slant. A leaning 1 would be taken for a stroke."""
    moments = cv2.moments(picture)
    slant = float(np.clip(moments["mu11"] / moments["mu02"], -1, 1))
    height, width = picture.shape
    shear = np.array([[1, -slant, height], [0, 1, 0]])
    sheared = cv2.warpAffine(picture, shear, (width + 2 * height, height))
    left, _, width, _ = cv2.boundingRect((sheared > 0).astype(np.uint8))
    return sheared[:, left : left + width]
