"""A paper's documents: which there are, and what each holds.

Practice sheets and codes are imported where they are used, since they load much of the package.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from eigenpaper.classroom.batches import batches
from eigenpaper.classroom.folders import Stems
from eigenpaper.documents import frame
from eigenpaper.documents.bilingual import in_language
from eigenpaper.documents.key import Key
from eigenpaper.documents.solution import solution
from eigenpaper.documents.worksheet import worksheet
from eigenpaper.edition import Edition
from eigenpaper.errors import UserError
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.notation.blocks import Booklet, Document
from eigenpaper.paper import Set, Student
from eigenpaper.wording.words import Words, codes

Compose = Callable[[Words], Booklet]

AFTER_THE_KEY = 8  # solutions; after ten, Typst would forget the key's first pass


@dataclass(frozen=True)
class Contents:
    """Which documents a paper has, besides the students' papers and the key."""

    practice: bool = False
    answer_sheets: bool = False
    worked: str = "all"  # which sets get a worked solution: all, or the first

    def __post_init__(self) -> None:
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
    """One document in some formats."""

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

    def file_name(self, format_: str) -> str:
        return f"{self.folder.name}/{self.stem}.{format_}"


class PrintJobs:
    def __init__(
        self,
        draft: Draft,
        edition: Edition,
        contents: Contents,
        student_codes: Mapping[str, str] | None = None,
    ) -> None:
        self.draft, self.contents, self.student_codes = draft, contents, student_codes or {}
        self.formats, self.lang = edition.formats, edition.lang_for(draft.cover)
        self.title = frame.title(draft.cover, Words(codes(self.lang)[0]))
        self.solution_count = 1 if contents.worked == "first" else draft.set_count
        # Each paper by its file's stem, in the order of the roster, or else of the sets.
        stems = Stems()
        self._roster = {stems.of_student(student): student for student in draft.cover.students}
        self._handouts: dict[str, Compose] = {}

    def jobs(self) -> Iterator[Job]:
        """In an order that keeps both Python and Typst busy.

        A set is drawn only when its turn comes, so the one before is typeset meanwhile. The key is
        one long job for Typst, so a few solutions are held back to be typeset beside it.
        """
        sets, stems = self.draft.sets(), Stems()
        held_back: deque[Job] = deque()
        for suffix, places in batches(range(self.draft.set_count)):
            key = Key(self.draft.cover, map(Words, codes(self.lang)))
            for place, set_ in zip(places, sets, strict=False):
                stem = stems.of(f"set {set_.name}")
                yield from self._papers_of(set_, stem)
                key.add(set_)
                held_back += self._working_of(set_, stem, place)
                while len(held_back) > AFTER_THE_KEY:
                    yield held_back.popleft()
            yield self._job(TEACHER, f"key{suffix}", self.formats, key.booklet)
        yield from held_back
        if unbound := [format_ for format_ in self.formats if format_ != "pdf"]:
            for stem, handouts in self._print_files():
                booklets = (self._handouts[name] for name in handouts)
                yield self._job(STUDENTS, stem, unbound, *booklets)

    def bindings(self) -> Iterator[tuple[str, list[str]]]:
        """A print file in PDF is no job of its own: it is bound from these, after the jobs."""
        for stem, handouts in self._print_files() if "pdf" in self.formats else ():
            bound, *papers = (f"{STUDENTS.name}/{self._named(s)}.pdf" for s in (stem, *handouts))
            yield bound, papers

    def _working_of(self, set_: Set, stem: str, place: int) -> Iterator[Job]:
        if place < self.solution_count:
            worked = partial(solution, self.draft.cover, set_)
            yield self._job(TEACHER, f"solution-{stem}", self.formats, worked)
        if self.contents.practice:
            from eigenpaper.documents.practice import practice_sheet

            practice = partial(practice_sheet, self.draft.cover, set_)
            yield self._job(PRACTICE, stem, ["html"], practice)

    def _papers_of(self, set_: Set, stem: str) -> Iterator[Job]:
        owners: Mapping[str, Student | None] = self._roster or {stem: None}
        for own_stem, student in owners.items():
            if student is None or student.set == set_.name:
                self._handouts[own_stem] = self._handout(set_, student)
                yield self._job(STUDENTS, own_stem, self.formats, self._handouts[own_stem])

    def _handout(self, set_: Set, student: Student | None) -> Compose:
        paper = partial(worksheet, self.draft.cover, set_, student)
        code = self.student_codes.get(student.roll) if student else None
        if not code:
            return paper
        from eigenpaper.documents.code_slips import with_code

        return partial(with_code, paper, code)

    def _print_files(self) -> Iterator[tuple[str, Sequence[str]]]:
        stems = list(self._roster or self._handouts)
        for suffix, batch in batches(stems) if len(stems) > 1 else ():
            yield f"print{suffix}", batch

    def _job(self, folder: Folder, stem: str, formats: Sequence[str], *booklets: Compose) -> Job:
        return Job(folder, self._named(stem), self.title, self.lang, booklets, formats)

    def _named(self, stem: str) -> str:
        return stem if self.lang == self.draft.cover.lang else f"{stem}-{self.lang}"
