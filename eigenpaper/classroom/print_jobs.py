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
from eigenpaper.errors import UserError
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
    worked: str = "all"  # which sets get a worked solution: all, or the first

    def __post_init__(self) -> None:
        codes(self.lang)
        require_formats(self.formats)
        if self.worked not in ("all", "first"):
            raise UserError(
                f'Solutions are worked for "all" sets or the "first", not "{self.worked}".'
            )


@dataclass(frozen=True)
class Folder:
    """Where a kind of document goes, and how its pages are laid out."""

    name: str
    dense: bool = False
    tagged: bool = False


STUDENTS = Folder("students", tagged=True)
TEACHER = Folder("teacher", dense=True)
PRACTICE = Folder("practice")


@dataclass(frozen=True)
class Job:
    """One document in some formats. It holds only its own sets, as it may go to a worker."""

    folder: Folder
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
            dense=self.folder.dense,
            tagged=self.folder.tagged,
        )

    def __call__(self) -> dict[str, bytes]:
        document = self.document()
        path = f"{self.folder.name}/{self.stem}"
        return {f"{path}.{format_}": write(document, format_) for format_ in self.formats}


class PrintJobs:
    def __init__(
        self, draft: Draft, edition: Edition, student_codes: Mapping[str, str] | None = None
    ) -> None:
        self.draft, self.edition, self.student_codes = draft, edition, student_codes or {}
        self.title = frame.title(draft.cover, Words(codes(edition.lang)[0]))
        self._cover = replace(draft.cover, students=())
        self.solution_count = 1 if edition.worked == "first" else draft.set_count

    def jobs(self) -> Iterator[Job]:
        """Solutions come as their sets are drawn. The key is last, so this process starts on it."""
        formats, stems = self.edition.formats, Stems()
        for place, set_ in enumerate(self.draft.sets()):
            stem = stems.of(f"set {set_.name}")
            if place < self.solution_count:
                worked = partial(solution, self._cover, set_)
                yield self._job(TEACHER, f"solution-{stem}", formats, worked)
            if self.edition.practice:
                practice = partial(practice_sheet, self._cover, set_)
                yield self._job(PRACTICE, stem, ["html"], practice)
        if unbound := [format_ for format_ in formats if format_ != "pdf"]:
            for stem, handouts in self._print_files():
                yield self._job(
                    STUDENTS, stem, unbound, *(self._handouts[name] for name in handouts)
                )
        for stem, handout in self._handouts.items():
            yield self._job(STUDENTS, stem, formats, handout)
        for suffix, some in batches(list(self.draft.sets())):
            yield self._job(TEACHER, f"key{suffix}", formats, partial(key, self._cover, some))

    def bindings(self) -> Iterator[tuple[str, list[str]]]:
        """A print file in PDF is no job of its own: it is bound from these finished files."""
        for stem, handouts in self._print_files() if "pdf" in self.edition.formats else ():
            bound, *papers = (f"{STUDENTS.name}/{self._named(s)}.pdf" for s in (stem, *handouts))
            yield bound, papers

    @cached_property
    def _handouts(self) -> dict[str, Compose]:
        sets, stems = {set_.name: set_ for set_ in self.draft.sets()}, Stems()
        owners = [(stems.of_student(s), sets[s.set], s) for s in self.draft.cover.students]
        return {
            stem: self._handout(set_, student)
            for stem, set_, student in owners
            or ((stems.of(f"set {n}"), sets[n], None) for n in sets)
        }

    def _handout(self, set_: Set, student: Student | None) -> Compose:
        paper = partial(worksheet, self._cover, set_, student)
        code = self.student_codes.get(student.roll) if student else None
        return partial(with_code, paper, code) if code else paper

    def _print_files(self) -> Iterator[tuple[str, Sequence[str]]]:
        for suffix, batch in batches(list(self._handouts)) if len(self._handouts) > 1 else ():
            yield f"print{suffix}", batch

    def _job(self, folder: Folder, stem: str, formats: Sequence[str], *booklets: Compose) -> Job:
        return Job(folder, self._named(stem), self.title, self.edition.lang, booklets, formats)

    def _named(self, stem: str) -> str:
        return stem if self.edition.lang == self._cover.lang else f"{stem}-{self.edition.lang}"
