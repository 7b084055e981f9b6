import struct
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFilter

from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import has_gradebook
from eigenpaper.intake.photographs import pile
from tests.school import School, quiz


def vast_png():
    """A header that promises 10,000 million pixels, with none after it."""

    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = b"IHDR" + struct.pack(">IIBBBBB", 100_000, 100_000, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


def test_each_bad_file_costs_a_sentence_and_the_rest_is_marked(school, no_roster):
    page = school.picture(1)
    two = Image.fromarray(np.hstack([page, page]))
    pictures = {
        "blurred.png": (page.filter(ImageFilter.GaussianBlur(2.8)), "blurred"),
        "cropped.png": (page.crop((0, 0, 1260, 1450)), "does not show the whole page"),
        "other.png": (no_roster.picture(), "another paper"),
        "cat.jpg": (Image.radial_gradient("L"), "shows no answer sheet"),
        "two.png": (two, "more than one page"),
        "fanned.png": (
            Image.fromarray(np.tile(np.asarray(page)[:100, :100], (3, 8))),
            "whole page",
        ),
        "scan.tif": (page, "not a JPEG, a PNG or a PDF"),
    }
    for name, (picture, _) in pictures.items():
        school.photograph(picture, name)
    good = school.photograph(school.picture(0), "good.jpg").read_bytes()
    contents = {
        "IMG_1.HEIC": (b"\0\0\0\x18ftypheic" + bytes(20), "export it as a JPEG"),
        "half.jpg": (good[: len(good) // 2], "damaged or cut short"),
        "empty.jpg": (b"", "not a JPEG"),
        "broken.pdf": (b"%PDF-1.7 and no more", "damaged"),
        "broken.zip": (b"PK\3\4 and no more", "damaged"),
        "vast.png": (vast_png(), "70 million pixels"),
        "notes.txt": (b"XII-B", "not a JPEG"),
    }
    for name, (content, _) in contents.items():
        (school.photos / name).write_bytes(content)
    (school.photos / "Thumbs.db").write_bytes(b"")
    assert school.mark(school.photos) == {"01": 12}
    said = {line.split()[0]: line for line in school.run.remarks}
    assert said.keys() == pictures.keys() | contents.keys()
    for name, (_, reason) in (pictures | contents).items():
        assert reason in said[name]


def test_a_zip_may_hold_a_scanners_pdf_with_blank_backs_and_odd_pictures(school, tmp_path):
    front, back = school.picture(0), Image.new("L", (1260, 1782), 250)
    front.save(tmp_path / "scan.pdf", save_all=True, append_images=[back])
    Image.fromarray(np.asarray(school.picture(1)).astype(np.uint16) * 257).save(tmp_path / "16.png")
    school.picture(2).convert("CMYK").save(tmp_path / "cmyk.jpg")
    with zipfile.ZipFile(tmp_path / "pile.zip", "w") as zipped:
        for name in ("scan.pdf", "16.png", "cmyk.jpg"):
            zipped.write(tmp_path / name, f"कक्षा/{name}")
        zipped.writestr("__MACOSX/._scan.pdf", b"")
    assert school.mark(tmp_path / "pile.zip") == {"01": 12, "02": 12, "03": 12}
    assert school.run.remarks == []


def test_a_pile_with_no_sheet_or_too_many_pages_changes_nothing(school, monkeypatch):
    with pytest.raises(UserError, match=r"cat\.jpg shows no answer sheet"):
        school.mark(school.photograph(Image.radial_gradient("L"), "cat.jpg"))
    monkeypatch.setattr(pile, "MOST_PAGES", 3)
    with pytest.raises(UserError, match="more than 3 pages"):
        school.mark(school.folder / "students" / "answer-sheets.pdf")
    assert not has_gradebook(school.folder)


def test_photographs_for_a_paper_that_has_no_sheets(school, tmp_path):
    with pytest.raises(UserError, match="No answer sheets were printed"):
        School(tmp_path / "plain", quiz()).mark(school.photograph(school.picture()))
