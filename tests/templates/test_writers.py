"""What holds of every format."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from eigenpaper.notation.blocks import Chart, Item, Scatter, Series, Table
from eigenpaper.templates import FORMATS, write
from tests.templates.samples import awkward, document, everything, say


@pytest.mark.parametrize("format", FORMATS)
def test_one_document_gives_the_same_bytes_in_any_thread(format):
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(write, [everything()] * 2, [format] * 2)) == {
            write(everything(), format)
        }


@settings(max_examples=12)
@given(st.text(st.characters() | st.sampled_from('"\\#$<&]\0\ud800\uffffकعλ'), max_size=12))
def test_no_text_makes_a_writer_fail(text):
    files = {format: write(awkward(text), format) for format in FORMATS}
    assert files["pdf"].startswith(b"%PDF")
    assert b"\0" not in files["html"] + files["tex"] + files["txt"]
    assert len(etree.fromstring(ZipFile(BytesIO(files["docx"])).read("word/document.xml")))


@pytest.mark.parametrize("format", FORMATS)
def test_empty_blocks_are_written(format):
    empty = (
        Item("1.", ()),
        Table((), ()),
        Scatter("", "", "", (Series(()),)),
        Chart("", "", "", (), ()),
    )
    assert write(document(say(), *empty), format) != write(document(), format)
