"""A paper's documents: which there are, and what each holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec.structs import replace

from eigenpaper.classroom.batches import batches
from eigenpaper.classroom.folders import Stems
from eigenpaper.documents import frame
from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.code_slips import with_code
from eigenpaper.documents.key import key
from eigenpaper.documents.practice import practice_sheet
from eigenpaper.documents.solution import solution
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.notation.blocks import Booklet, Document
from eigenpaper.paper import Set, Student
from eigenpaper.templates import require_formats, write
from eigenpaper.wording.words import Words, codes

Compose = Callable[[Words], Booklet]


@dataclass(frozen=True)
class Edition:
    """How a paper is to be printed."""

    formats: Sequence[str] = ("pdf",)
    lang: str = "en"
    practice: bool = False
    answer_sheets: bool = False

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


class PrintJobs:
    def __init__(
        self, draft: Draft, edition: Edition, student_codes: Mapping[str, str] | None = None
    ) -> None:
        self.draft, self.edition, self.student_codes = draft, edition, student_codes or {}
        self.title = frame.title(draft.cover, Words(codes(edition.lang)[0]))
        self._cover = replace(draft.cover, students=())

    def jobs(self) -> Iterator[Job]:
        """Solutions come as their sets are drawn. The short jobs come last, to even out the end."""
        formats, stems = self.edition.formats, Stems()
        for set_ in self.draft.sets():
            stem = stems.of(f"set {set_.name}")
            yield self._job(
                f"teacher/solution-{stem}", formats, partial(solution, self._cover, set_)
            )
            if self.edition.practice:
                practice = partial(practice_sheet, self._cover, set_)
                yield self._job(f"practice/{stem}", ["html"], practice)
        for suffix, some in batches(list(self.draft.sets())):
            yield self._job(f"teacher/key{suffix}", formats, partial(key, self._cover, some))
        if unbound := [format_ for format_ in formats if format_ != "pdf"]:
            for stem, handouts in self._print_files():
                yield self._job(stem, unbound, *(self._handouts[name] for name in handouts))
        for stem, handout in self._handouts.items():
            yield self._job(stem, formats, handout)

    def bindings(self) -> Iterator[tuple[str, list[str]]]:
        """A print file in PDF is no job of its own: it is bound from these finished files."""
        for stem, handouts in self._print_files() if "pdf" in self.edition.formats else ():
            yield f"{self._named(stem)}.pdf", [f"{self._named(name)}.pdf" for name in handouts]

    @cached_property
    def _handouts(self) -> dict[str, Compose]:
        sets, stems = {set_.name: set_ for set_ in self.draft.sets()}, Stems()
        owners = [(stems.of_student(s), sets[s.set], s) for s in self.draft.cover.students]
        return {
            f"students/{stem}": self._handout(set_, student)
            for stem, set_, student in owners
            or ((stems.of(f"set {n}"), sets[n], None) for n in sets)
        }

    def _handout(self, set_: Set, student: Student | None) -> Compose:
        paper = partial(worksheet, self._cover, set_, student)
        code = self.student_codes.get(student.roll) if student else None
        return partial(with_code, paper, code) if code else paper

    def _print_files(self) -> Iterator[tuple[str, Sequence[str]]]:
        for suffix, batch in batches(list(self._handouts)) if len(self._handouts) > 1 else ():
            yield f"students/print{suffix}", batch

    def _job(self, stem: str, formats: Sequence[str], *booklets: Compose) -> Job:
        return Job(self._named(stem), self.title, self.edition.lang, booklets, formats)

    def _named(self, stem: str) -> str:
        return stem if self.edition.lang == self._cover.lang else f"{stem}-{self.edition.lang}"
