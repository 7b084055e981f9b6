"""A paper's documents: which there are, and what each holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from eigenpaper.classroom.batches import batches
from eigenpaper.classroom.folders import file_stems
from eigenpaper.notation.blocks import Booklet, Document
from eigenpaper.paper import Paper
from eigenpaper.question_bank.wording import Words, codes
from eigenpaper.templates.sheets import frame
from eigenpaper.templates.sheets.bilingual import in_language
from eigenpaper.templates.sheets.key import key
from eigenpaper.templates.sheets.practice import practice_sheet
from eigenpaper.templates.sheets.solution import solution
from eigenpaper.templates.sheets.worksheet import worksheet
from eigenpaper.templates.writers import require_formats, write

Compose = Callable[[Words], Booklet]


@dataclass(frozen=True)
class Edition:
    """How a paper is to be printed."""

    formats: Sequence[str] = ("pdf",)
    lang: str = "en"
    practice: bool = False

    def __post_init__(self) -> None:
        codes(self.lang)
        require_formats(self.formats)


@dataclass(frozen=True)
class Job:
    """One document in some formats. It holds only its own sets, as it may go to a worker."""

    stem: str
    title: str
    lang: str
    booklets: Sequence[Compose]
    formats: Sequence[str]

    def document(self) -> Document:
        return Document(
            self.title,
            codes(self.lang)[-1],  # writers mark the runs of an Indian script themselves
            tuple(in_language(self.lang, compose) for compose in self.booklets),
            dense=self.stem.startswith("teacher/"),
            tagged=self.stem.startswith("students/"),
        )

    def __call__(self) -> dict[str, bytes]:
        document = self.document()
        return {f"{self.stem}.{format_}": write(document, format_) for format_ in self.formats}


class Printout:
    def __init__(self, paper: Paper, edition: Edition) -> None:
        self.paper, self.edition = paper, edition
        self.title = frame.title(paper, Words(codes(edition.lang)[0]))
        self._frame = replace(paper, sets=(), students=())
        self._handouts = self._hand_out()

    def jobs(self) -> Iterator[Job]:
        """The long ones come first, so that no core is left waiting for one at the end."""
        sets, formats = self.paper.sets, self.edition.formats
        for suffix, some in batches(sets):
            yield self._job(f"teacher/key{suffix}", formats, partial(key, self._frame, some))
        if unbound := [format_ for format_ in formats if format_ != "pdf"]:
            for stem, handouts in self._print_files():
                yield self._job(stem, unbound, *(self._handouts[name] for name in handouts))
        for stem, set_ in zip(file_stems(f"set {s.name}" for s in sets), sets, strict=True):
            worked = partial(solution, self._frame, set_)
            yield self._job(f"teacher/solution-{stem}", formats, worked)
            if self.edition.practice:
                practice = partial(practice_sheet, self._frame, set_)
                yield self._job(f"practice/{stem}", ["html"], practice)
        for stem, handout in self._handouts.items():
            yield self._job(stem, formats, handout)

    def bindings(self) -> Iterator[tuple[str, list[str]]]:
        """A print file in PDF is no job of its own: it is bound from these finished files."""
        for stem, handouts in self._print_files() if "pdf" in self.edition.formats else ():
            yield f"{self._named(stem)}.pdf", [f"{self._named(name)}.pdf" for name in handouts]

    def _hand_out(self) -> dict[str, Compose]:
        sets = {set_.name: set_ for set_ in self.paper.sets}
        if students := self.paper.students:
            names = [f"roll {student.roll} {student.name}" for student in students]
            sheets = [partial(worksheet, self._frame, sets[s.set], s) for s in students]
        else:
            names = [f"set {name}" for name in sets]
            sheets = [partial(worksheet, self._frame, set_, None) for set_ in sets.values()]
        return dict(zip((f"students/{stem}" for stem in file_stems(names)), sheets, strict=True))

    def _print_files(self) -> Iterator[tuple[str, Sequence[str]]]:
        for suffix, batch in batches(list(self._handouts)) if len(self._handouts) > 1 else ():
            yield f"students/print{suffix}", batch

    def _job(self, stem: str, formats: Sequence[str], *booklets: Compose) -> Job:
        return Job(self._named(stem), self.title, self.edition.lang, booklets, formats)

    def _named(self, stem: str) -> str:
        return stem if self.edition.lang == self.paper.lang else f"{stem}-{self.edition.lang}"
