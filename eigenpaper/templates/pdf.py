"""PDF, typeset by Typst with the bundled fonts only."""

import io
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import typst

from eigenpaper.notation.blocks import Document
from eigenpaper.templates.drawing import Drawing
from eigenpaper.templates.templating import FONTS, LAYOUTS
from eigenpaper.templates.typst_source import filled, source

_THREAD = threading.local()
_LARGE = 60_000  # characters of source; ten such documents would hold a hundred megabytes


def write(document: Document) -> bytes:
    return typeset(source(document), document.tagged)


def typeset(source: str, tagged: bool = False) -> bytes:
    """From Typst source. Other threads run meanwhile."""
    return _compile(source, format="pdf", timestamp=0, pdf_tags=tagged)


def page_count(content: bytes) -> int:
    from pypdf import PdfReader

    return len(PdfReader(io.BytesIO(content)).pages)


def bind(files: Sequence[Path], title: str) -> bytes:
    """The pages of several PDFs, with each file on a fresh sheet when printed on both sides."""
    from pypdf import PdfReader, PdfWriter

    bound = PdfWriter()
    for file in files:
        if len(bound.pages) % 2:
            bound.add_blank_page()
        # Typst's files are sound. A lenient reader would first check every tag for damage.
        for page in PdfReader(file, strict=True).pages:
            bound.add_page(page, excluded_keys=["/StructParents"])  # the tags are not copied
    bound.add_metadata({"/Title": title})
    output = io.BytesIO()
    bound.write(output)
    return output.getvalue()


def picture(drawing: Drawing, ppi: int = 300) -> bytes:
    """A drawing as a PNG. The default is sharp enough to print."""
    return _compile(filled("picture.typ", drawing=drawing), "png", ppi=ppi)


def _compile(source: str, format: str, **options: int) -> bytes:
    if not hasattr(_THREAD, "compiler"):
        _THREAD.compiler = typst.Compiler(root=LAYOUTS, font_paths=_fonts())
    if len(source) > _LARGE:
        # Typst frees a layout when ten more documents have not used it. Empty ones hasten that,
        # so that the larger documents are, the fewer it holds.
        for _ in range(min(3 * len(source) // _LARGE, 9)):
            _THREAD.compiler.compile(b"", format="svg")
    string = source.replace("\\", "\\\\").replace('"', '\\"')
    main = f'#import "run.typ": run\n#run("{string}")'
    compiled: bytes = _THREAD.compiler.compile(main.encode(), format=format, **options)
    return compiled


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[FONTS])
