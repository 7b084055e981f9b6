"""`make` and `mark` for programs, with the options of the command line."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from eigenpaper.classroom import marking
from eigenpaper.classroom.folders import reserved_folder
from eigenpaper.classroom.names import split_names
from eigenpaper.gradebook.store import ResultsEdition
from eigenpaper.intake.imports import ImportOptions
from eigenpaper.intake.roster import read_roster

AnyPath = str | os.PathLike[str]


def make(
    blueprint: AnyPath = "worksheet",
    *,
    out: AnyPath | None = None,
    sets: int | None = None,
    roster: AnyPath | None = None,
    column: Mapping[str, str] | None = None,
    seed: int | None = None,
    divisor: str | None = None,
    level: str | None = None,
    topic: str | Iterable[str] = (),
    without: str | Iterable[str] = (),
    avoid: AnyPath | Iterable[AnyPath] = (),
    bank: AnyPath | Iterable[AnyPath] = (),
    format: str | Iterable[str] = "pdf",
    lang: str = "en",
    space: bool = False,
    practice: bool = False,
    worked: str = "all",
    answer_sheets: bool = False,
    title: str = "",
    school: str = "",
    subject: str = "",
    class_: str = "",
    date: str = "",
    minutes: int | None = None,
) -> Path:
    """Make papers with their solutions and key, as `eigenpaper make` does. Returns their folder."""
    from eigenpaper.classroom import making  # not at the top: it loads SymPy, which is slow

    order = making.Order(
        blueprint=os.fspath(blueprint),
        banks=_paths(bank),
        sets=sets,
        roster=read_roster(Path(roster), column).students if roster else (),
        seed=seed,
        divisor=divisor,
        level=level,
        topics=_names(topic),
        without=_names(without),
        avoid=_paths(avoid),
        lang=lang,
        formats=_names(format),
        space=space,
        practice=practice,
        worked=worked,
        answer_sheets=answer_sheets,
        title=title,
        school=school,
        subject=subject,
        grade=class_,
        date=date,
        minutes=minutes,
    )
    with reserved_folder(Path("papers"), Path(out) if out else None) as folder:
        making.make(order, folder)
    return folder


def mark(
    folder: AnyPath,
    *files: AnyPath,
    marks: bool = False,
    column: Mapping[str, str] | None = None,
    replace: bool = False,
    fresh: bool = False,
    undo: bool = False,
    regrade: bool = False,
    format: str | Iterable[str] = "pdf",
    lang: str | None = None,
    separate: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> marking.Run:
    """Mark a class's answers, as `eigenpaper mark` does.

    `progress` is told how many photographed pages have been read, and how many there are.
    """
    return marking.mark(
        Path(folder),
        _paths(files),
        ImportOptions(marks=marks, replace=replace, fresh=fresh, columns=column or {}),
        undo=marking.LAST if undo else "",
        regrade=regrade,
        edition=ResultsEdition(_names(format), lang, separate),
        progress=progress,
    )


def _paths(given: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))


def _names(given: str | Iterable[str]) -> tuple[str, ...]:
    """From "pdf,docx", or from a list."""
    return tuple(split_names([given] if isinstance(given, str) else given))
