"""The paper folders that stand side by side in one place, and the files in each."""

import io
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from msgspec import Raw, Struct

from eigenpaper.classroom import folders, marking
from eigenpaper.gradebook.record import record_file
from eigenpaper.intake import review_sheet
from eigenpaper.paper import FORMAT, Header, paper_file, read_stored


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
        return record_file(self.path).exists()

    def files(self, part: str) -> dict[str, Path]:
        """What students/, teacher/, practice/ or results/ holds, by its path from there."""
        top = self.path / part
        found = sorted(top.rglob("[!.~]*")) if part in folders.PARTS else []
        return {path.relative_to(top).as_posix(): path for path in found if path.is_file()}

    def zipped(self, part: str) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for name, path in self.files(part).items():
                zipped.write(path, name)
        return content.getvalue()

    def refresh_results(self) -> None:
        """Marks typed in the review sheet since the last run belong in whatever is downloaded."""
        sheets = review_sheet.review_files(self.path) if self.marked else []
        if any(s.stat().st_mtime > record_file(self.path).stat().st_mtime for s in sheets):
            marking.mark(self.path)


def papers_in(place: Path) -> dict[str, PaperFolder]:
    """By name, the newest first."""
    found = (PaperFolder(file.parents[1]) for file in place.glob("[!.]*/teacher/paper.json"))
    return {f.path.name: f for f in sorted(found, key=lambda folder: folder.made, reverse=True)}


def new_folder(place: Path, about: str) -> Path:
    return folders.free_folder(place / folders.Stems().of(f"papers {about}"))
