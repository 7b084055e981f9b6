"""The formats and the language in which documents are written."""

from msgspec import Struct

from eigenpaper.errors import UserError
from eigenpaper.paper import Paper
from eigenpaper.wording.words import codes

FORMATS = ("pdf", "html", "docx", "tex", "txt")


class Edition(Struct, frozen=True):
    """Of a paper's own documents, or of its results."""

    formats: tuple[str, ...] = ("pdf",)
    lang: str | None = None  # or else the paper's

    def lang_for(self, paper: Paper) -> str:
        return self.lang or paper.lang

    def validate(self) -> None:
        codes(self.lang or "en")
        if unknown := [name for name in self.formats or [""] if name not in FORMATS]:
            raise UserError(f'There is no format "{unknown[0]}"; choose from {", ".join(FORMATS)}.')
