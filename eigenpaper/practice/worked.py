"""A piece of working that can be printed, saved, or shown in a notebook."""

from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.frame import footer
from eigenpaper.files import save
from eigenpaper.notation.blocks import Blocks, Booklet, Document
from eigenpaper.templates import format_of, write
from eigenpaper.wording.words import Words, codes


class WorkedProblem(ABC):
    TITLE: ClassVar[str]  # the key of a phrase
    lang: str

    @abstractmethod
    def _working(self, words: Words) -> Blocks: ...

    @property
    def blocks(self) -> Blocks:
        return self._booklet.blocks

    @cached_property
    def _booklet(self) -> Booklet:
        return in_language(self.lang, lambda w: Booklet(self._working(w), footer(None, w)))

    def save(self, path: str | Path) -> None:
        """The extension gives the format: pdf, html, docx, tex or txt."""
        file = Path(path)
        format = format_of(file)
        words = Words(codes(self.lang)[-1])
        title = words.text(self.TITLE)
        document = Document(title, words.lang, (self._booklet,), dense=True)
        save(file, write(document, format))

    def __str__(self) -> str:
        from eigenpaper.templates import txt

        return txt.text(self.blocks)

    def _repr_html_(self) -> str:
        from eigenpaper.templates import html

        return f"<style>{html.stylesheet()}</style>{html.blocks(self.blocks)}"
