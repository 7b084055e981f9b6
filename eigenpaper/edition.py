"""The formats and the language in which documents are written."""

from collections.abc import Sequence

from msgspec import Struct

from eigenpaper.errors import UserError
from eigenpaper.paper import Paper
from eigenpaper.wording.words import codes

FORMATS = ("pdf", "html", "docx", "tex", "txt")


class Edition(Struct, frozen=True):
    """Of a paper's own documents, or of its results."""

    formats: Sequence[str] = ("pdf",)
    lang: str | None = None  # or else the paper's

    def lang_for(self, paper: Paper) -> str:
        return self.lang or paper.lang

    def validate(self) -> None:
        codes(self.lang or "en")
        require_formats(self.formats)


def require_formats(formats: Sequence[str]) -> None:
    if unknown := [name for name in formats or [""] if name not in FORMATS]:
        raise UserError(f'There is no format "{unknown[0]}"; choose from {", ".join(FORMATS)}.')
