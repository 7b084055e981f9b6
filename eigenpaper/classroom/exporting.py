"""Exporting a stored paper, for a Google Form or for Moodle."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from eigenpaper import files
from eigenpaper.classroom.output_folder import OutputFolder
from eigenpaper.errors import UserError
from eigenpaper.exports import google_form
from eigenpaper.paper import paper_file, read_paper
from eigenpaper.wording.words import codes


@dataclass(frozen=True)
class Export:
    name: str  # of its file
    content: bytes
    steps: Sequence[str]  # what the teacher does with it
    remarks: Sequence[str] = ()


def export(folder: Path, target: str, lang: str | None = None) -> Export:
    """`target` is google-form or moodle."""
    paper = read_paper(folder)
    lang = lang or paper.lang
    codes(lang)  # refuses an unknown language
    if target == "moodle":
        from eigenpaper.exports import moodle  # SymPy is slow to load, and a Form needs none

        content = moodle.moodle_xml(paper, lang)
        return Export("moodle.xml", content, moodle.STEPS, list(moodle.remarks(paper)))
    return Export("google-form.gs", google_form.script(paper, lang).encode(), google_form.STEPS)


def save_for_teacher(folder: Path, name: str, content: bytes) -> tuple[Path, list[str]]:
    """Into teacher/, where a copy that was edited is set aside. Returns the path, and remarks."""
    output = OutputFolder(paper_file(folder).parent)
    output.write({name: content})
    if output.locked:
        raise UserError(f"Cannot write {output.path / name}; close it if it is open.")
    return output.path / name, output.remarks


def save_as(path: Path, content: bytes) -> None:
    if path.is_dir():
        raise UserError(f"{path} is a folder; name a file.")
    if path.exists() and path.read_bytes() != content:
        raise UserError(f"{path} is there already; name a new file, so that nothing is lost.")
    files.save(path, content)
