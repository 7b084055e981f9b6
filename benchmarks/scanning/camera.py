"""A photocopier, a phone's camera and a chat's compression."""

from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from benchmarks.scanning.pen import SCALE

ROUTES = ("phone", "chat", "scanner")


def printed(pdf: Path, page: int) -> np.ndarray:
    with pypdfium2.PdfDocument(pdf) as document:
        return np.array(document[page].render(scale=SCALE * 25.4 / 72, grayscale=True).to_numpy())


def photocopied(page: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Lines come out thicker or thinner, and the paper has specks of toner."""
    soft = cv2.GaussianBlur(page, (0, 0), 0.9).astype(np.float32)
    soft += _noise(page.shape, 12, random)
    copy = np.clip((soft - random.uniform(135, 190)) * 3 + 140, 35, 255).astype(np.uint8)
    for x, y in random.integers(0, page.shape[::-1], (150, 2)):
        cv2.circle(copy, (int(x), int(y)), int(random.choice([1, 1, 1, 2])), 70, -1)
    return copy


def photographed(page: np.ndarray, route: str, random: np.random.Generator) -> bytes:
    """A JPEG, any way up: 12 MP from a phone, 1,600 pixels from a chat, or a 200 dpi scan."""
    if route == "scanner":
        picture = _placed(page, (1700, 2340), random, fills=0.98, tilt=0.003, turn=0.8, curl=0)
        picture = cv2.GaussianBlur(picture, (0, 0), 0.6) + _noise(picture.shape, 2, random)
        return _jpeg(np.rot90(picture, 2 * random.integers(2)), quality=75)
    fills, curl = random.uniform(0.75, 0.88), random.uniform(0, 3)
    picture = _placed(page, (3000, 4000), random, fills, tilt=0.035, turn=4, curl=curl)
    picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.8, 2.2))
    picture = picture * _light(picture.shape, random) + _noise(picture.shape, 4, random)
    picture = np.rot90(picture, random.integers(4))
    if route == "chat":
        small = cv2.resize(picture, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
        return _jpeg(small, quality=60)
    return _jpeg(picture, quality=88)


def _placed(
    page: np.ndarray,
    size: tuple[int, int],
    random: np.random.Generator,
    fills: float,
    tilt: float,
    turn: float,
    curl: float,
) -> np.ndarray:
    """The page on a desk. Each corner strays by up to `tilt` of the height, `turn` is in degrees,
    and `curl` is how many millimetres a wave in the paper moves the print."""
    height, width = page.shape
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    rotation = cv2.getRotationMatrix2D(
        (0, 0), random.uniform(-turn, turn), fills * size[1] / height
    )
    seen = (corners - corners[2] / 2) @ rotation[:, :2] + np.array(size) / 2
    seen = np.clip(seen + random.uniform(-tilt, tilt, (4, 2)) * size[1], 0, size)
    to_page = cv2.getPerspectiveTransform(seen.astype(np.float32), corners)
    step = 20
    grid = np.stack(np.meshgrid(*(np.arange(0, side, step) + step / 2 for side in size)), -1)
    places = cv2.perspectiveTransform(grid, to_page)
    for axis in (0, 1):
        waves = random.uniform(-0.7, 0.7, 2) / (width, height)
        places[..., axis] += curl * SCALE * np.sin(2 * np.pi * (places @ waves + random.random()))
    fine = cv2.resize(places.astype(np.float32), size)
    soft = cv2.GaussianBlur(page, (0, 0), 0.5)
    return cv2.remap(soft, fine, None, cv2.INTER_LINEAR, borderValue=int(random.integers(40, 200)))


def _light(shape: tuple[int, ...], random: np.random.Generator) -> np.ndarray:
    """Uneven light, and on most pages the shadow of a hand or the phone."""
    down, across = np.mgrid[0:1:200j, 0:1:150j]
    slope = random.uniform(-0.2, 0.2, 2)
    light = random.uniform(0.6, 0.85) + slope[0] * (down - 0.5) + slope[1] * (across - 0.5)
    if random.random() < 0.7:
        shadow = np.zeros(light.shape, np.float32)
        centre, axes = random.integers(0, (150, 200)), random.integers(25, 80, 2)
        cv2.ellipse(shadow, centre.tolist(), axes.tolist(), random.uniform(0, 180), 0, 360, 1, -1)
        edge = random.uniform(0.7, 5)
        light *= 1 - random.uniform(0.25, 0.55) * cv2.GaussianBlur(shadow, (0, 0), edge)
    return cv2.resize(light.astype(np.float32), shape[::-1])


def _noise(shape: tuple[int, ...], spread: float, random: np.random.Generator) -> np.ndarray:
    return spread * random.standard_normal(shape, np.float32)


def _jpeg(picture: np.ndarray, quality: int) -> bytes:
    grey = np.clip(picture, 0, 255).astype(np.uint8)
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
