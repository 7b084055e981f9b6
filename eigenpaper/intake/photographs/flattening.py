"""From a photograph to a flat, evenly lit page, on which each field is where the plan says."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from eigenpaper.sheet_plan import (
    BUBBLE_RADIUS,
    CELL_WIDTH,
    CODE_SIZE,
    CODES,
    MARKER_SIZE,
    MARKERS,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    Box,
    Bubbles,
    Page,
    PageCode,
)

Picture = NDArray[Any]  # grey levels, from 0 for black to 255
Ink = NDArray[Any]  # darkness, from 0 for paper to 1
Points = NDArray[Any]  # a row of x and y for each

SCALE = 6  # pixels to a millimetre, on the flat page
MARGIN = 4  # pixels round a field, in the picture of its printed lines
FEWEST_MARKERS = 6

_MARKER_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * MARKER_SIZE
_MOST_CURL = 8  # millimetres by which a marker may stray from a flat page
_GOOD_MATCH = 0.4  # the correlation of a field's printed lines with the photograph
_STIFFNESS = 20  # of the spline: how little it bends towards one stray point


class Match(NamedTuple):
    """Where a field's printed lines were found."""

    right: int  # pixels from where the plan puts it
    down: int
    found: bool


class Warp:
    """From millimetres on the page to pixels in the photograph.

    A homography would do for flat paper. Paper curls, so a spline takes up what is left.
    """

    def __init__(self, on_page: Points, in_photograph: Points) -> None:
        self.on_page, self.in_photograph = on_page, in_photograph
        self._homography = cv2.findHomography(on_page, in_photograph)[0]
        curl = _transformed(in_photograph, np.linalg.inv(self._homography)) - on_page
        basis = _spline_basis(on_page, on_page)
        count = len(on_page)
        system = np.zeros((count + 3, count + 3))
        system[:count], system[count:, :count] = basis, basis[:, count:].T
        system[:count, :count] += _STIFFNESS * np.eye(count)
        self._weights = np.linalg.solve(system, np.vstack([curl, np.zeros((3, 2))]))

    def __call__(self, points: Points) -> Points:
        curled = points + _spline_basis(points, self.on_page) @ self._weights
        return _transformed(curled, self._homography)

    def flattened(self, photograph: Picture) -> Picture:
        step = 3  # millimetres between the points that are worked out exactly
        grid = np.stack(
            np.meshgrid(np.arange(0, PAGE_WIDTH, step), np.arange(0, PAGE_HEIGHT, step)), -1
        )
        coarse = self(grid.reshape(-1, 2) + step / 2).reshape(grid.shape).astype(np.float32)
        fine = cv2.resize(coarse, (PAGE_WIDTH * SCALE, PAGE_HEIGHT * SCALE))
        flat = cv2.remap(
            photograph, fine[..., 0], fine[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        return without_shadows(flat)


def without_shadows(picture: Picture) -> Picture:
    """Closing wipes out all that is narrower than a marker, and leaves the light on the paper."""
    reach = (MARKER_SIZE + 3) * SCALE + 1
    light = cv2.morphologyEx(
        cv2.blur(picture, (5, 5)), cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8)
    )
    return cv2.divide(picture, light, scale=255)


def ink_of(flat: Picture) -> Ink:
    return 1 - flat.astype(np.float32) / 255


def find_markers(photograph: Picture) -> tuple[Points, Points]:
    """The corners of every marker in view: their places on the page, and in the photograph."""
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 13, 33
    settings.adaptiveThreshWinSizeStep = 20
    corners, ids, _ = cv2.aruco.ArucoDetector(dictionary, settings).detectMarkers(photograph)
    seen = [
        (MARKERS[int(id)] + _MARKER_CORNERS, quad.reshape(4, 2))
        for id, quad in zip(np.ravel(ids), corners, strict=False)
        if id < len(MARKERS)
    ]
    pairs = np.array(seen, dtype=float).reshape(-1, 2, 4, 2)
    return pairs[:, 0].reshape(-1, 2), pairs[:, 1].reshape(-1, 2)


def find_pages(on_page: Points, in_photograph: Points) -> Iterator[Warp]:
    """Each page that has enough markers. Others in the pile may show an edge or a corner."""
    while len(on_page) >= 4 * FEWEST_MARKERS:
        agreeing = cv2.findHomography(in_photograph, on_page, cv2.RANSAC, _MOST_CURL)[1].ravel() > 0
        if len(np.unique(on_page[agreeing], axis=0)) < 4 * FEWEST_MARKERS:
            return
        yield Warp(on_page[agreeing], in_photograph[agreeing])
        on_page, in_photograph = on_page[~agreeing], in_photograph[~agreeing]


def blur_of(flat: Picture, warp: Warp) -> float:
    """In millimetres: the spread of the blur that would give the markers' edges their slope."""
    spreads = []
    for x, y in MARKERS:
        if (warp.on_page == (x, y)).all(axis=1).any():
            edge = flat[pixels(y + 1) : pixels(y + MARKER_SIZE - 1), pixels(x - 2) : pixels(x + 2)]
            profile = edge.mean(axis=0)
            steepest = max(1, -np.diff(profile).min()) * SCALE
            spreads.append(np.ptp(profile) / steepest / np.sqrt(2 * np.pi))
    return float(np.median(spreads))


def read_code(flat: Picture) -> PageCode | None:
    """Either QR code will do. Other sheets' codes may be in view, but not in these two places."""
    for x, y in CODES:
        crop = flat[
            pixels(y - 4) : pixels(y + CODE_SIZE + 4), pixels(x - 4) : pixels(x + CODE_SIZE + 4)
        ]
        enlarged = cv2.resize(crop, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        sharpened = cv2.addWeighted(enlarged, 2.5, cv2.GaussianBlur(enlarged, (0, 0), 6), -1.5, 0)
        for picture in (enlarged, sharpened):
            for symbol in zxingcpp.read_barcodes(picture):
                if code := PageCode.parse(symbol.text):
                    return code
    return None


def refined(warp: Warp, flat: Picture, page: Page) -> Warp:
    """Markers stand only round the edge. The printed fields tell how the middle lies."""
    ink = ink_of(flat)
    on_page, in_photograph = [warp.on_page], [warp.in_photograph]
    for field in page.fields:
        if (match := matched(ink, field, reach=3)).found:
            centre = np.array([[field.x + field.width / 2, field.y + field.height / 2]])
            on_page.append(centre)
            in_photograph.append(warp(centre + np.array([match.right, match.down]) / SCALE))
    return Warp(np.vstack(on_page), np.vstack(in_photograph))


def matched(ink: Ink, field: Box | Bubbles, reach: float) -> Match:
    """Look for the field's printed lines within `reach` millimetres of their place."""
    lines, steps = printed_lines(field), pixels(reach)
    # Capping the darkness stops handwriting from outweighing the thin lines.
    around = np.minimum(cut_out(ink, field, MARGIN + steps), 0.4)
    _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, lines, cv2.TM_CCOEFF_NORMED))
    return Match(x - steps, y - steps, best >= _GOOD_MATCH)


def is_in_view(ink: Ink, field: Box | Bubbles, match: Match) -> bool:
    """Glare can wipe out one end of a field, and with it all that is written there."""
    lines = printed_lines(field)
    seen = np.minimum(cut_out(ink, field, MARGIN, match), 0.4) * lines
    halves = round(field.width / CELL_WIDTH), 2  # the upper and the lower half of each cell
    seen, lines = (cv2.resize(p, halves, interpolation=cv2.INTER_AREA) for p in (seen, lines))
    darkness = seen / lines
    return match.found and bool(darkness.min() > 0.35 * np.median(darkness))


@lru_cache(maxsize=1024)
def printed_lines(field: Box | Bubbles) -> Ink:
    """The field as it is when blank."""
    canvas = np.zeros(
        (pixels(field.height) + 2 * MARGIN, pixels(field.width) + 2 * MARGIN), np.uint8
    )
    corner = np.array([field.x, field.y])

    def sixteenths(points: Any) -> Any:
        return np.rint(((np.array(points) - corner) * SCALE + MARGIN - 0.5) * 16).astype(np.int32)

    if isinstance(field, Box):
        cv2.polylines(
            canvas, [sixteenths(line) for line in field.lines()], False, 255, 1, cv2.LINE_AA, 4
        )
    else:
        for centre in sixteenths(field.centres()):
            cv2.circle(canvas, centre, pixels(BUBBLE_RADIUS * 16), 255, 1, cv2.LINE_AA, 4)
    return np.asarray(cv2.GaussianBlur(canvas.astype(np.float32) / 255, (0, 0), 0.8))


def cut_out(ink: Ink, field: Box | Bubbles, margin: int, match: Match | None = None) -> Ink:
    """The field, with a margin in pixels."""
    left = pixels(field.x) - margin + (match.right if match else 0)
    top = pixels(field.y) - margin + (match.down if match else 0)
    height, width = pixels(field.height) + 2 * margin, pixels(field.width) + 2 * margin
    return ink[top : top + height, left : left + width]


def pixels(millimetres: float) -> int:
    return round(millimetres * SCALE)


def _transformed(points: Points, homography: NDArray[Any]) -> Points:
    return cv2.perspectiveTransform(points[None], homography).reshape(-1, 2)


def _spline_basis(points: Points, knots: Points) -> NDArray[Any]:
    """Of a thin-plate spline: r² log r for each knot, and then 1, x and y."""
    squares = (points[:, :1] - knots[:, 0]) ** 2 + (points[:, 1:] - knots[:, 1]) ** 2
    bending = squares * np.log(squares + 1e-9) / 2
    return np.hstack([bending, np.ones((len(points), 1)), points])
