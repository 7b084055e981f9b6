import shutil
import subprocess
from io import BytesIO

import numpy as np
import pytest
from pypdf import PdfReader

from eigenpaper.notation.blocks import PAGE, PAGES, Booklet, Document, Heading, Item, Space, Table
from eigenpaper.templates import pdf, write
from eigenpaper.templates.scripts import SCRIPTS
from tests.templates.samples import (
    AWKWARD,
    HALF_ROOT,
    SCATTER,
    document,
    everything,
    hindi,
    say,
)


def read(source):
    return PdfReader(BytesIO(write(source, "pdf")))


def texts(source):
    return [page.extract_text() for page in read(source).pages]


def lines(count, word="line"):
    return tuple(say(f"{word} {number}") for number in range(count))


def alts(element):
    element = element and element.get_object()
    if isinstance(element, list):
        return [alt for child in element for alt in alts(child)]
    if not isinstance(element, dict):
        return []
    return [(element["/S"], element["/Alt"])] if "/Alt" in element else alts(element.get("/K"))


def test_each_bound_file_keeps_its_own_page_numbers_and_starts_a_fresh_sheet(tmp_path):
    files = [tmp_path / f"{name}.pdf" for name in ("a", "अनु", "c")]
    for file, count in zip(files, (1, 60, 1), strict=True):
        booklet = Booklet(lines(count), f"Page {PAGE} of {PAGES}")
        file.write_bytes(pdf.write(Document("/Type/Pages/Count 9", "en", (booklet,))))
    bound = PdfReader(BytesIO(pdf.bind(files, "Papers")))
    pages = [page.extract_text().strip() for page in bound.pages]
    footers = [page.rpartition("\n")[2] for page in pages]
    assert footers == ["Page 1 of 1", "", "Page 1 of 2", "Page 2 of 2", "Page 1 of 1"]


def test_a_whole_item_moves_to_the_next_page_with_its_heading():
    item = Item("1.", lines(20, "whole"), whole=True)
    first, second = texts(document(*lines(40), Heading(("Section B",)), item))
    assert "whole" not in first
    assert "Section B" in second


def test_a_whole_item_taller_than_a_page_loses_nothing():
    pages = texts(document(Item("1.", lines(130), whole=True)))
    assert len(pages) == 3
    assert "".join(pages).count("line") == 130


def test_a_long_table_repeats_its_header():
    table = Table((("Roll",),), tuple(((str(roll),),) for roll in range(70)))
    assert [page.count("Roll") for page in texts(document(table))] == [1, 1]


def test_tags_give_the_language_and_text_for_formulas_and_figures():
    root = read(document(say("Take ", HALF_ROOT), SCATTER, lang="hi")).root_object
    assert root["/Lang"] == "hi"
    assert alts(root["/StructTreeRoot"]) == [("/Formula", "1/√2"), ("/Figure", SCATTER.alt)]
    assert "/StructTreeRoot" not in read(document(say("Key"), tagged=False)).root_object


def test_names_in_every_script_use_its_bundled_font():
    fonts = read(hindi()).pages[0]["/Resources"]["/Font"].values()
    used = " ".join(font.get_object()["/BaseFont"] for font in fonts)
    assert [script.name for script in SCRIPTS if script.font.replace(" ", "") not in used] == []


def test_markup_in_text_is_printed():
    assert AWKWARD.partition(" 😀")[0] in texts(document(say(AWKWARD)))[0]


def ink(source):
    """For each page, its rows of pixels at one to a point, with 1 for ink."""
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm, from Poppler")
    command = ["pdftoppm", "-gray", "-r", "72", "-W", "595", "-H", "780", "-"]
    run = subprocess.run(command, input=write(source, "pdf"), capture_output=True, check=True)
    pages = run.stdout.split(b"P5\n595 780\n255\n")[1:]
    return np.array([np.frombuffer(page, np.uint8).reshape(780, 595) < 200 for page in pages])


def test_a_character_in_no_font_leaves_a_mark():
    assert ink(document(say("😀"))).any()
    assert not ink(document(say(" "))).any()


def test_only_marks_and_the_rule_enter_the_margin():
    pages = ink(everything())
    assert pages[:, :, 540:546].any(axis=2).sum() <= 2
    assert pages[:, :, 546:566].any()
    assert not pages[:, :, 567:].any()


def test_room_for_working_stays_on_the_page_of_its_part():
    part = Item("(a)", (say("Find it."), Space(12)))
    first, second = texts(document(*lines(36), part))
    assert "line 34" in first
    assert "Find it." in second
