"""Marking photographs of answer sheets: read the pile, and add it to the gradebook."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from eigenpaper.classroom.workers import MOST_WORKERS
from eigenpaper.documents.picture_notes import trial_note
from eigenpaper.errors import UserError
from eigenpaper.files import save
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.entries import Import, ScannedPage
from eigenpaper.gradebook.marking_again import latest_imports_first, was_replaced
from eigenpaper.gradebook.pile import ANSWERS_FORM
from eigenpaper.gradebook.plan_file import read_plan
from eigenpaper.paper import Paper
from eigenpaper.sheet_plan import SheetPlan

if TYPE_CHECKING:
    from eigenpaper.intake.photographs.pile import Photograph

OnPageRead = Callable[[int, int], None]  # is given the pages read, and the pages in all

_EXTRA_MODULES = ("cv2", "PIL", "pypdfium2", "rapidocr", "zxingcpp")


@dataclass
class Scan:
    """The result of reading a pile."""

    name: str = ""
    pages: list[ScannedPage] = field(default_factory=list)  # also those that were read before
    troubles: list[str] = field(default_factory=list)  # a sentence for each picture not read

    @property
    def is_trial(self) -> bool:
        return all(page.reading.code.trial for page in self.pages)


def page_picture(folder: Path, page_id: str) -> Path:
    """The flattened page, which is kept as evidence."""
    return folder / "scanned-pages" / f"{page_id}.jpg"


def require_extra() -> None:
    if not all(find_spec(module) for module in _EXTRA_MODULES):
        raise UserError(
            "Reading photographs needs the scan extra. In eigenpaper's own folder, run "
            'pip install ".[scan]", or pipx install --force ".[scan]", or '
            'uv tool install --force ".[scan]".'
        )


def read_pile(
    folder: Path, paper: Paper, files: Sequence[Path], progress: OnPageRead | None = None
) -> Scan:
    """A photograph that the gradebook has already is not read again."""
    plan = read_plan(folder)
    require_extra()
    from eigenpaper.intake.photographs.pile import opened_pile

    scan = Scan(files[0].name if len(files) == 1 else f"{len(files)} files of photographs")
    known = _known_pages(Gradebook(folder, paper))
    threads = min(os.cpu_count() or 1, MOST_WORKERS)
    with opened_pile(files) as pile, ThreadPoolExecutor(threads) as pool:
        distinct = {photograph.fingerprint: photograph for photograph in pile}.values()
        for done, found in enumerate(pool.map(partial(_read, folder, plan, known), distinct), 1):
            if isinstance(found, ScannedPage):
                scan.pages.append(found)
            elif found:
                scan.troubles.append(found)
            if progress:
                progress(done, len(distinct))
    if not scan.pages:
        nothing = f"No answer sheet was read in {scan.name}, so nothing has changed."
        raise UserError("\n".join([*scan.troubles, nothing]))
    return scan


def take_in(book: Gradebook, scan: Scan, fresh: bool, alone: bool) -> list[str]:
    """Add the class's pages as one import, and any pages of the key as a trial. Returns remarks.

    `alone` says that no spreadsheet comes with the pile, whose answers would count over it.
    """
    remarks = list(scan.troubles)
    known = set() if fresh else set(_known_pages(book))
    key = tuple(page for page in scan.pages if page.reading.code.trial)
    of_class = tuple(page for page in scan.pages if not page.reading.code.trial)
    old = [page for page in scan.pages if page.id in known]
    as_import = partial(Import, file=scan.name, form=ANSWERS_FORM, rows=())
    if new := tuple(page for page in of_class if page.id not in known):
        book.add_with_changes(as_import(pages=new, fresh=fresh))
        if old:
            remarks.append(f"{len(old)} of these pages had been marked already.")
    elif of_class and alone and _were_replaced(book, again := as_import(pages=of_class)):
        book.add_with_changes(again)
        remarks.append("These photographs now count again, over the answers that came after them.")
    elif len(old) == len(scan.pages):
        remarks.append("These photographs have been marked already.")
    if any(page.id not in known for page in key):
        # A trial takes the place of the one before, so it needs all of its pages again.
        book.add_with_changes(as_import(pages=key, trial=True))
    if scan.is_trial:
        remarks.append(trial_note(book.classwork(trial=True)))
    elif key:
        files = ", ".join(page.file for page in key)
        remarks.append(f"These are pages of the key, and count for no student: {files}.")
    return remarks


def _were_replaced(book: Gradebook, again: Import) -> bool:
    """Whether other answers have replaced some of these pages' since the last of them came."""
    ids = {page.id for page in again.pages}
    imports = latest_imports_first(book)
    last = next(entry for entry in imports if any(page.id in ids for page in entry.pages))
    return was_replaced(book, last, again)


def _known_pages(book: Gradebook) -> dict[str, ScannedPage]:
    piles = (book.classwork(trial).pile for trial in (False, True))
    return {id: page.scanned for pile in piles if pile for id, page in pile.pages.items()}


def _read(
    folder: Path, plan: SheetPlan, known: dict[str, ScannedPage], photograph: "Photograph"
) -> ScannedPage | str | None:
    """The page, or a sentence that says why it was not read. A blank page gives None."""
    from eigenpaper.intake.photographs.reading import Unreadable, read_photograph

    picture = page_picture(folder, photograph.fingerprint)
    if photograph.fingerprint in known and picture.exists():
        return known[photograph.fingerprint]
    try:
        page = read_photograph(photograph.decode(), plan)
    except Unreadable as error:
        return f"{photograph.name} {error}."
    if page is None:
        return None
    save(picture, page.jpeg)
    return ScannedPage(photograph.fingerprint, photograph.name, page.reading)
