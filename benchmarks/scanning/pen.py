"""A student's pen on a printed answer sheet.

The digits are real handwriting, from MNIST (LeCun, Cortes and Burges, from NIST's data). Minus
signs, points, bubbles and strikes are drawn.
"""

from pathlib import Path

import cv2
import numpy as np

from eigenpaper.sheet_plan import BUBBLE_RADIUS, CELL_HEIGHT, CELL_WIDTH, Box, Point

SCALE = 10  # pixels to a millimetre
STRIKES = ("whole box", "two lines", "digits only", "short line", "cross", "scribble")


class Digits:
    """MNIST's training digits are for tuning. Its test digits have other writers."""

    def __init__(self, folder: Path, tuning: bool = False) -> None:
        stem = "train" if tuning else "t10k"
        pictures = np.fromfile(folder / f"{stem}-images-idx3-ubyte", np.uint8, offset=16)
        labels = np.fromfile(folder / f"{stem}-labels-idx1-ubyte", np.uint8, offset=8)
        self._pictures = {str(n): pictures.reshape(-1, 28, 28)[labels == n] for n in range(10)}

    def pick(self, digit: str, random: np.random.Generator) -> np.ndarray:
        return self._pictures[digit][random.integers(len(self._pictures[digit]))]


class Pen:
    """One student's pen, size of writing and steadiness."""

    def __init__(self, page: np.ndarray, digits: Digits, random: np.random.Generator) -> None:
        self._page, self._digits, self._random = page, digits, random
        self._ink = np.zeros_like(page)
        self._darkness = random.uniform(0.55, 0.95)  # from a soft pencil to a black pen
        self._width = random.uniform(0.3, 0.5)
        self._height = random.uniform(3.8, 6.2)
        self._wander = random.uniform(0.2, 0.5)

    def written_page(self) -> np.ndarray:
        return (self._page * (1 - self._darkness * self._ink / np.float32(255))).astype(np.uint8)

    def write(self, box: Box, text: str) -> tuple[float, float]:
        """Returns where the writing starts and ends. One number in five is set to the right."""
        first = box.cells - len(text) if self._random.random() < 0.2 else 0
        for cell, character in enumerate(text, first):
            x = box.x + (cell + 0.5) * CELL_WIDTH + self._random.normal(0, self._wander)
            y = box.y + CELL_HEIGHT / 2 + self._random.normal(0, self._wander)
            if character == "-":
                half, tilt = self._random.uniform(0.9, 1.9), self._random.normal(0, 0.1)
                self._line([(x - half, y - half * tilt), (x + half, y + half * tilt)])
            elif character == ".":
                low = y + self._height * self._random.uniform(0, 0.45)
                self._disc((x, low), self._random.uniform(0.25, 0.45))
            else:
                self._digit(character, x, y)
        return box.x + first * CELL_WIDTH, box.x + (first + len(text)) * CELL_WIDTH

    def strike(self, box: Box, start: float, end: float, how: str) -> None:
        middle = box.y + CELL_HEIGHT / 2
        if how in ("whole box", "two lines"):
            start, end = box.x, box.x + box.width
        overruns = (-0.7, 0) if how == "short line" else (0, 1.5)
        start, end = start - self._random.uniform(*overruns), end + self._random.uniform(*overruns)
        if how == "cross":
            self._line([(start, middle - 3), (end, middle + 3)])
            self._line([(start, middle + 3), (end, middle - 3)])
        elif how == "scribble":
            turns = np.arange(start, end, 0.8)
            self._line([(x, middle + 2.2 * (-1) ** turn) for turn, x in enumerate(turns)])
        else:
            for y in [middle - 0.8, middle + 0.8] if how == "two lines" else [middle]:
                self._line([(x, y + self._random.normal(0, 0.5)) for x in (start, end)])

    def fill(self, centre: Point) -> None:
        """Most bubbles are shaded to and fro. One in twenty is only ticked."""
        x, y = centre + self._random.normal(0, 0.2, 2)
        if self._random.random() < 0.05:
            self._line([(x - 1.2, y), (x - 0.3, y + 1), (x + 2, y - 2)])
            return
        radius = BUBBLE_RADIUS * self._random.uniform(0.8, 1.15)
        rows = np.arange(-radius, radius, self._width * self._random.uniform(0.4, 0.7))
        reaches = np.sqrt(np.maximum(0, radius**2 - rows**2)) * (-1) ** np.arange(len(rows))
        self._line(list(zip(x + reaches, y + rows, strict=True)))

    def cross(self, centre: Point) -> None:
        x, y = centre + self._random.normal(0, 0.2, 2)
        arm = self._random.uniform(2.2, 3)
        self._line([(x - arm, y - arm), (x + arm, y + arm)])
        self._line([(x - arm, y + arm), (x + arm, y - arm)])

    def _digit(self, digit: str, x: float, y: float) -> None:
        """MNIST's digits are 20 pixels high in 28. Their thick strokes are thinned a little."""
        side = round(self._height * self._random.uniform(0.9, 1.1) * SCALE * 28 / 20)
        size = round(side * self._random.uniform(0.7, 1)), side
        large = cv2.resize(
            self._digits.pick(digit, self._random), size, interpolation=cv2.INTER_CUBIC
        )
        thinned = np.clip((large.astype(np.float32) - 70) * 1.7, 0, 255).astype(np.uint8)
        left, top = round(x * SCALE - size[0] / 2), round(y * SCALE - side / 2)
        room = self._ink[top : top + side, left : left + size[0]]
        np.maximum(room, thinned, out=room)

    def _line(self, points: list[Point]) -> None:
        path = np.rint(np.array(points) * SCALE).astype(np.int32)
        cv2.polylines(self._ink, [path], False, 255, round(self._width * SCALE) - 1, cv2.LINE_AA)

    def _disc(self, centre: Point, radius: float) -> None:
        place = [round(length * SCALE) for length in centre]
        cv2.circle(self._ink, place, round(radius * SCALE), 255, -1)
