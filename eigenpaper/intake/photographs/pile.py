"""The pictures in a pile of files: JPEG, PNG, the pages of a PDF, and zips of these."""

import math
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from hashlib import file_digest
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import NamedTuple, NoReturn

import cv2
import numpy as np
import pypdfium2
from PIL import ImageFile, JpegImagePlugin, PngImagePlugin

from eigenpaper.errors import UserError
from eigenpaper.intake.photograph_files import FileKind, is_clutter, kind_of_file
from eigenpaper.intake.photographs.flattening import Picture
from eigenpaper.intake.photographs.reading import Unreadable

MOST_PAGES = 5000
MOST_JPEG_PIXELS = 210_000_000  # a JPEG is decoded straight to a fraction of its size
MOST_PIXELS = 70_000_000
MOST_UNZIPPED = 4_000_000_000  # bytes

_LONG_SIDE = 2400  # pixels; a larger picture is brought down to this
_PDFIUM = Lock()  # PDFium must not be used by two threads at once
_DAMAGED = "is damaged or cut short; copy it again"


class Photograph(NamedTuple):
    name: str
    fingerprint: str
    decode: Callable[[], Picture]  # raises Unreadable


@contextmanager
def opened_pile(files: Sequence[Path]) -> Iterator[list[Photograph]]:
    """The photographs in these files. None is decoded yet."""
    with tempfile.TemporaryDirectory() as scratch:
        pile: list[Photograph] = []
        for path in files:
            pile += _photographs_in(path, path.name, Path(scratch))
            if len(pile) > MOST_PAGES:
                raise UserError(
                    f"The pile has more than {MOST_PAGES:,} pages; mark it in smaller lots."
                )
        yield pile


def _photographs_in(path: Path, name: str, scratch: Path | None) -> list[Photograph]:
    """`scratch` is where a zip is unpacked. There is none for a file that was in a zip itself."""
    with path.open("rb") as file:
        fingerprint = file_digest(file, "sha256").hexdigest()[:20]
    try:
        match kind_of_file(path):
            case FileKind.JPEG:
                decode = partial(_decoded, JpegImagePlugin.JpegImageFile, MOST_JPEG_PIXELS, path)
            case FileKind.PNG:
                decode = partial(_decoded, PngImagePlugin.PngImageFile, MOST_PIXELS, path)
            case FileKind.PDF:
                return _pages(path, name, fingerprint)
            case FileKind.ZIP if scratch:
                return _unzipped(path, name, Path(tempfile.mkdtemp(dir=scratch)))
            case FileKind.ZIP:
                raise Unreadable("is a zip inside a zip; unzip it first")
            case FileKind.HEIC:
                raise Unreadable(
                    "is a HEIC picture; export it as a JPEG, or on the iPhone choose Settings, "
                    "Camera, Formats, Most Compatible and photograph it again"
                )
            case _:
                raise Unreadable("is not a JPEG, a PNG or a PDF; save it as one of these")
    except Unreadable as error:
        return [Photograph(name, fingerprint, partial(_refuse, str(error)))]
    return [Photograph(name, fingerprint, decode)]


def _refuse(reason: str) -> NoReturn:
    raise Unreadable(reason)


def _unzipped(path: Path, name: str, scratch: Path) -> list[Photograph]:
    pile = []
    try:
        with zipfile.ZipFile(path) as zipped:
            members = [
                member
                for member in sorted(zipped.infolist(), key=lambda member: member.filename)
                if not member.is_dir() and not is_clutter(PurePosixPath(member.filename))
            ]
            if len(members) > MOST_PAGES or sum(m.file_size for m in members) > MOST_UNZIPPED:
                raise Unreadable(
                    f"holds more than {MOST_PAGES:,} files or {MOST_UNZIPPED // 10**9} GB; "
                    "zip the photographs in smaller lots"
                )
            for number, member in enumerate(members):
                copy = scratch / str(number)
                with zipped.open(member) as source, copy.open("wb") as target:
                    shutil.copyfileobj(source, target)
                pile += _photographs_in(copy, f"{member.filename} in {name}", None)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise Unreadable(_DAMAGED) from None
    except RuntimeError:  # zipfile's error for a password, or for a method that it lacks
        raise Unreadable("has a password, or is packed in a rare way; unzip it first") from None
    return pile


def _pages(path: Path, name: str, fingerprint: str) -> list[Photograph]:
    with _opened_pdf(path) as document:
        count = len(document)
    if count > MOST_PAGES:
        raise Unreadable(f"has more than {MOST_PAGES:,} pages; scan the pile in smaller lots")
    return [
        Photograph(
            f"{name}, page {page + 1}", f"{fingerprint}-{page}", partial(_rendered, path, page)
        )
        for page in range(count)
    ]


@contextmanager
def _opened_pdf(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as document:
            yield document
    except pypdfium2.PdfiumError:
        raise Unreadable("is damaged or has a password; save it again without one") from None


def _rendered(path: Path, number: int) -> Picture:
    with _opened_pdf(path) as document:
        page = document[number]
        for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _require_small(image.get_px_size(), MOST_PIXELS)
        scale = _LONG_SIDE / max(page.get_size())
        with closing(page.render(scale=scale, grayscale=True)) as bitmap:
            return np.array(bitmap.to_numpy())


def _decoded(opener: type[ImageFile.ImageFile], most_pixels: int, path: Path) -> Picture:
    try:
        with opener(path) as image:
            _require_small(image.size, most_pixels)
            shrink = max(1, max(image.size) / (0.8 * _LONG_SIDE))
            image.draft("L", (math.ceil(image.width / shrink), math.ceil(image.height / shrink)))
            grey = np.asarray(image if image.mode == "I;16" else image.convert("L"))
    except Unreadable:
        raise
    except (OSError, SyntaxError, ValueError):  # Pillow's errors for a damaged file
        raise Unreadable(_DAMAGED) from None
    if grey.dtype != np.uint8:
        grey = (grey >> 8).astype(np.uint8)
    if (scale := _LONG_SIDE / max(grey.shape)) < 1:
        size = [math.ceil(side * scale) for side in grey.shape[::-1]]
        return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    return grey


def _require_small(size: tuple[int, int], most_pixels: int) -> None:
    if math.prod(size) > most_pixels:
        raise Unreadable(
            f"has more than {most_pixels // 10**6} million pixels; "
            "photograph or scan it at a lower resolution"
        )
