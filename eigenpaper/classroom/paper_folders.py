"""The paper folders that stand side by side in one place, and the files in each."""

import io
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from msgspec import Raw, Struct

from eigenpaper.classroom import folders
from eigenpaper.classroom.parentage import Parentage, read_parentage
from eigenpaper.errors import UserError
from eigenpaper.gradebook.book import entries_of, has_gradebook
from eigenpaper.gradebook.entries import is_only_a_trial
from eigenpaper.paper import FORMAT, Header, paper_file, read_stored
from eigenpaper.templates import FORMATS


class Cover(Struct):
    """As much of a stored paper as a list shows. Its questions are left unread."""

    blueprint: str
    header: Header
    sets: list[Raw]
    students: list[Raw] = []
    lang: str = "en"


@dataclass(frozen=True)
class PaperFolder:
    path: Path

    @property
    def cover(self) -> Cover:
        return read_stored(paper_file(self.path), Cover, FORMAT)

    @property
    def made(self) -> datetime:
        return datetime.fromtimestamp(paper_file(self.path).stat().st_mtime)

    @property
    def marked(self) -> bool:
        return has_gradebook(self.path)

    @cached_property
    def in_trial(self) -> bool:
        with suppress(UserError):  # the pages that need a damaged gradebook say what is wrong
            return is_only_a_trial(entries_of(self.path))
        return False

    @property
    def parentage(self) -> Parentage | None:
        return read_parentage(self.path)

    @property
    def formats(self) -> list[str]:
        """Those in which the papers have been printed."""
        suffixes = {path.suffix for path in self.path.glob("students/*")}
        return [name for name in FORMATS if f".{name}" in suffixes] or ["pdf"]

    @property
    def solved_sets(self) -> int:
        """How many sets have a worked solution, in any format or language."""
        stems = (path.stem for path in self.path.glob("teacher/solution-set-*"))
        return len({stem.removeprefix("solution-set-").partition("-")[0] for stem in stems})

    def files(self, part: str) -> dict[str, Path]:
        """What students/, teacher/, practice/ or results/ holds, by its path from there.

        Other folders inside hold old or trial results, which must not be handed out.
        """
        if part not in folders.PARTS:
            return {}
        top = self.path / part
        found = sorted([*top.glob("[!.~]*"), *top.glob("slips/[!.~]*")])  # ~ marks Office's locks
        return {path.relative_to(top).as_posix(): path for path in found if path.is_file()}

    def zipped(self, part: str) -> bytes:
        """With a folder for each format, so that all the PDFs can be printed at once."""
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for name, path in self.files(part).items():
                zipped.write(path, f"{path.suffix[1:].lower() or 'other'}/{name}")
        return content.getvalue()


def papers_in(place: Path) -> dict[str, PaperFolder]:
    """By name, the newest first."""
    found = (PaperFolder(file.parents[1]) for file in place.glob("[!.]*/teacher/paper.json"))
    return {f.path.name: f for f in sorted(found, key=lambda folder: folder.made, reverse=True)}
