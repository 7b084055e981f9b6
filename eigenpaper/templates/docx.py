"""Word: named styles, real tables and native equations, in the order of the OOXML schema."""

import re
from dataclasses import dataclass, field, replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup, escape

from eigenpaper.notation.blocks import PAGE, PAGES, Document, Literal, Span, Spans, Strong
from eigenpaper.notation.tree import Node
from eigenpaper.notation.writers.breaking import pieces
from eigenpaper.notation.writers.characters import printable
from eigenpaper.notation.writers.omml import Omml
from eigenpaper.templates import flow, pdf
from eigenpaper.templates.drawing import Drawing
from eigenpaper.templates.scripts import WritingSystem, runs
from eigenpaper.templates.templating import environment

_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package.rels",
    "docProps/core.xml": "core.xml",
    "word/_rels/document.xml.rels": "document.rels",
    "word/settings.xml": "settings.xml",
    "word/styles.xml": "styles.xml",
}
_COUNTERS = re.compile(f"([{PAGE}{PAGES}])")


@dataclass
class _Pictures:
    files: list[bytes] = field(default_factory=list)

    def add(self, drawing: Drawing) -> int:
        self.files.append(pdf.picture(drawing))
        return len(self.files)


def write(document: Document) -> bytes:
    pictures = _Pictures()
    page = flow.Page()
    page = replace(page, maths=12 / page.size)  # LibreOffice sets every equation at 12 points

    def part(name: str, **values: object) -> bytes:
        template = _TEMPLATES.get_template(f"word/{name}")
        xml = template.render(document=document, page=page, pictures=pictures, **values)
        return xml.lstrip().encode()

    body = part("document.xml")  # first, as it draws the pictures that the other parts list
    files = {path: part(name) for path, name in _PARTS.items()} | {"word/document.xml": body}
    for number, booklet in enumerate(document.booklets, 1):
        files[f"word/footer{number}.xml"] = part("footer.xml", booklet=booklet, number=number)
    for number, picture in enumerate(pictures.files, 1):
        files[f"word/media/figure{number}.png"] = picture

    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, content in files.items():
            entry = ZipInfo(path)
            entry.create_system = 0  # or else it says which system wrote the file
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()


def _spans(spans: Spans, booklet: int, room: float = 30) -> Markup:
    return Markup("".join(_span(span, booklet, room) for span in spans))


def _centred(spans: Spans, booklet: int, room: float) -> Markup:
    """Word takes an equation that is alone in a cell for a display, which ignores `w:jc`."""
    if len(spans) == 1 and isinstance(spans[0], Node) and len(list(pieces(spans[0], room))) == 1:
        centre = '<m:oMathParaPr><m:jc m:val="center"/></m:oMathParaPr>'
        return Markup(f"<m:oMathPara>{centre}{_span(spans[0], booklet, room)}</m:oMathPara>")
    return _spans(spans, booklet, room)


def _span(span: Span, booklet: int, room: float) -> str:
    if isinstance(span, str):
        return _runs(span, "", booklet)
    if isinstance(span, Strong | Literal):
        return _runs(span.text, f'<w:rStyle w:val="{type(span).__name__}"/>', booklet)
    # LibreOffice breaks a line only between equations.
    return "".join(f"<m:oMath>{_OMML.write(piece)}</m:oMath>" for piece in pieces(span, room))


def _runs(text: str, style: str, booklet: int) -> str:
    parts = []
    for index, piece in enumerate(_COUNTERS.split(printable(text))):
        if index % 2:
            # Each booklet ends in a bookmark, as LibreOffice has no SECTIONPAGES.
            code = "PAGE" if piece == PAGE else f"PAGEREF end{booklet}"
            shown = f"<w:r><w:rPr>{style}</w:rPr><w:t>1</w:t></w:r>"
            parts.append(f'<w:fldSimple w:instr=" {code} ">{shown}</w:fldSimple>')
            continue
        for run, script in runs(piece):
            own = _properties(style, script)
            parts.append(f'<w:r>{own}<w:t xml:space="preserve">{escape(run)}</w:t></w:r>')
    return "".join(parts)


def _properties(style: str, script: WritingSystem | None) -> str:
    if script:
        style += "<w:rtl/>" if script.name == "Arabic" else "<w:cs/>"
        style += f'<w:lang w:bidi="{script.lang}-IN"/>'
    return style and f"<w:rPr>{style}</w:rPr>"


_OMML = Omml(lambda text: [(run, _properties("", script)) for run, script in runs(text)])
_TEMPLATES = environment(
    lambda text: escape(printable(text)),
    flow=flow,
    spans=_spans,
    centred=_centred,
    omml=lambda node: Markup(_OMML.write(node)),
)
