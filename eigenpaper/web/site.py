"""What one running server knows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app

from eigenpaper.files import fingerprint
from eigenpaper.intake.imports import ImportOptions
from eigenpaper.intake.responses import Upload
from eigenpaper.paper import paper_file, read_paper
from eigenpaper.practice.course import Withheld
from eigenpaper.practice.notebooks import Notebooks
from eigenpaper.practice.self_check import SelfCheck
from eigenpaper.question_bank import load_bank
from eigenpaper.question_bank.bank import blueprints_in
from eigenpaper.web.desks import Desks
from eigenpaper.web.throttle import Throttle
from eigenpaper.wording.words import codes

_NOTHING = Withheld()


@dataclass
class Site:
    folder: Path  # it holds the paper folders
    lang: str = "en"
    banks: Sequence[Path] = ()
    lan: bool = False
    solver_allowed: bool = False  # on the class's network, where it is off at first
    self_check: SelfCheck | None = field(default=None, init=False)  # of the paper that is shared
    _shared_fingerprint: str = field(default="", init=False)
    notebooks: Notebooks = field(default_factory=Notebooks, init=False)
    # The upload that was last refused, by a token, in case the teacher says that it is right.
    refused_uploads: dict[str, tuple[Sequence[Upload], ImportOptions]] = field(default_factory=dict)
    roster_summaries: dict[str, str] = field(default_factory=dict)  # by the folder made from each
    desks: Desks = field(init=False)
    wrong_codes: Throttle = field(default_factory=Throttle, init=False)
    # For each student: the page that last saved, and how many requests it had made by then.
    last_turns: dict[str, tuple[str, int]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        # A wrong language or bank is refused at the start, and not on a student's page.
        codes(self.lang)
        load_bank(self.banks)
        self.desks = Desks(self.folder)

    def share(self, folder: Path | None, solutions: bool = False) -> None:
        """Let students check their answers to this paper, or to none."""
        if folder and self.self_check and self.shares(folder):
            self.self_check.solutions = solutions  # tries that were used stay used
        else:
            self.self_check = SelfCheck(read_paper(folder), solutions) if folder else None
            self._shared_fingerprint = fingerprint(paper_file(folder)) if folder else ""

    def shares(self, folder: Path) -> bool:
        """Papers are compared by content, since a shared folder may be renamed or made again."""
        return bool(self.self_check) and fingerprint(paper_file(folder)) == self._shared_fingerprint

    @property
    def own_blueprints(self) -> dict[str, Path]:
        saved = sorted(self.saved_blueprints.glob("[!.]*.toml"))
        return {path.name: path for path in blueprints_in([*saved, *self.banks])}

    @property
    def own_questions(self) -> Path:
        """Where the form keeps the questions that the teacher writes."""
        return self.folder / "my-questions"

    @property
    def all_banks(self) -> list[Path]:
        has_own = any(self.own_questions.glob("[!.]*.toml"))
        return [*self.banks, self.own_questions] if has_own else list(self.banks)

    @property
    def saved_blueprints(self) -> Path:
        return self.folder / "blueprints"

    @property
    def hides_solutions(self) -> bool:
        """Whether students hold a paper whose solutions are hidden."""
        return bool(self.self_check and not self.self_check.solutions)

    @property
    def withheld(self) -> Withheld:
        return self.self_check.withheld if self.self_check and self.hides_solutions else _NOTHING

    @property
    def checks_sheet(self) -> bool:
        """A paper that is handed in online gives no verdict before its marks are released."""
        unreleased = self.desks.unreleased()
        return bool(self.self_check) and not any(self.shares(desk.folder) for desk in unreleased)

    @property
    def solver_is_off(self) -> bool:
        """A student could use it to solve a test, so the teacher must turn it on for phones."""
        return self.lan and not self.solver_allowed

    @property
    def has_open_paper(self) -> bool:
        return bool(self.self_check or self.desks.unreleased())


def site() -> Site:
    running: Site = current_app.extensions["eigenpaper"]
    return running
