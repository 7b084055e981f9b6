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
    place: Path  # where the paper folders are
    lang: str = "en"
    banks: Sequence[Path] = ()
    lan: bool = False
    solver_allowed: bool = False  # on the class's network, where it is off at first
    sheet: SelfCheck | None = field(default=None, init=False)  # the paper that students can check
    notebooks: Notebooks = field(default_factory=Notebooks, init=False)
    _shared: str = field(default="", init=False)  # its fingerprint
    # The upload that was last refused, by a token, in case the teacher says that it is right.
    refused_uploads: dict[str, tuple[list[Upload], ImportOptions]] = field(default_factory=dict)
    roster_summaries: dict[str, str] = field(default_factory=dict)  # by the folder made from each
    desks: Desks = field(init=False)
    wrong_codes: Throttle = field(default_factory=Throttle, init=False)
    # For each student: the page that last saved, and how many requests it had made by then.
    last_turns: dict[str, tuple[str, int]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        codes(self.lang)
        load_bank(self.banks)
        self.desks = Desks(self.place)

    def share(self, folder: Path | None, solutions: bool = False) -> None:
        if folder and self.sheet and self.shares(folder):
            self.sheet.solutions = solutions  # tries that were used stay used
        else:
            self.sheet = SelfCheck(read_paper(folder), solutions) if folder else None
            self._shared = fingerprint(paper_file(folder)) if folder else ""

    def shares(self, folder: Path) -> bool:
        """By content, since a folder may be renamed, or made afresh, while its paper is open."""
        return bool(self.sheet) and fingerprint(paper_file(folder)) == self._shared

    @property
    def own_blueprints(self) -> dict[str, Path]:
        saved = sorted(self.saved_blueprints.glob("[!.]*.toml"))
        return {path.name: path for path in blueprints_in([*saved, *self.banks])}

    @property
    def own_questions(self) -> Path:
        """Where the form keeps the questions that the teacher writes."""
        return self.place / "my-questions"

    @property
    def all_banks(self) -> list[Path]:
        has_own = any(self.own_questions.glob("[!.]*.toml"))
        return [*self.banks, self.own_questions] if has_own else list(self.banks)

    @property
    def saved_blueprints(self) -> Path:
        return self.place / "blueprints"

    @property
    def sealed(self) -> bool:
        """Whether students hold a paper whose solutions are hidden."""
        return bool(self.sheet and not self.sheet.solutions)

    @property
    def withheld(self) -> Withheld:
        return self.sheet.withheld if self.sheet and self.sealed else _NOTHING

    @property
    def checks_sheet(self) -> bool:
        """A paper that is handed in online gives no verdict before its marks are released."""
        unreleased = self.desks.unreleased()
        return bool(self.sheet) and not any(self.shares(desk.folder) for desk in unreleased)

    @property
    def solver_is_off(self) -> bool:
        """On a phone under the desk, it would work any question of any paper."""
        return self.lan and not self.solver_allowed

    @property
    def has_open_paper(self) -> bool:
        return bool(self.sheet or self.desks.unreleased())


def site() -> Site:
    running: Site = current_app.extensions["eigenpaper"]
    return running
