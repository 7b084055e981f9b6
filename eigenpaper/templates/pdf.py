"""PDF, typeset by Typst with the bundled fonts only."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import cast

import typst

from eigenpaper.notation.blocks import Document
from eigenpaper.templates.drawing import Drawing
from eigenpaper.templates.templating import FONTS, LAYOUTS
from eigenpaper.templates.typst_source import filled, source

_PAGE_COUNT = re.compile(rb"/Type/Pages/Count (\d+)")  # the first object that Typst writes
_THREAD = threading.local()
_LARGE = 50_000  # characters of source; ten such documents would hold hundreds of megabytes


def write(document: Document) -> bytes:
    return _compile(source(document), format="pdf", timestamp=0, pdf_tags=document.tagged)


def typeset(source: str) -> bytes:
    """Pages that are no `Document`, from their Typst source."""
    return _compile(source, format="pdf", timestamp=0, pdf_tags=False)


def page_count(content: bytes) -> int:
    """Of one of our own PDFs."""
    return int(_PAGE_COUNT.findall(content)[0])


def bind(files: Sequence[Path], title: str) -> bytes:
    """The pages of our own PDFs, which share a folder, with each file on a fresh sheet."""
    counted = [(file.name, page_count(file.read_bytes())) for file in files]
    main = filled("bound.typ", files=counted, title=title)
    compiler = typst.Compiler(main.encode(), root=files[0].parent, font_paths=_fonts())
    return cast(bytes, compiler.compile(format="pdf", timestamp=0, pdf_tags=False))


def picture(drawing: Drawing) -> bytes:
    """A drawing as a PNG, sharp enough to print."""
    return _compile(filled("picture.typ", drawing=drawing), "png", ppi=300)


def _compile(source: str, format: str, **options: int) -> bytes:
    if not hasattr(_THREAD, "compiler"):
        _THREAD.compiler = typst.Compiler(root=LAYOUTS, font_paths=_fonts())
    string = source.replace("\\", "\\\\").replace('"', '\\"')
    main = f'#import "run.typ": run\n#run("{string}")'
    compiled: bytes = _THREAD.compiler.compile(main.encode(), format=format, **options)
    if len(source) > _LARGE:
        # Typst frees a cached layout only when ten more documents have not used it.
        for _ in range(10):
            _THREAD.compiler.compile(b"", format="svg")
    return compiled


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[FONTS])
