"""A pile of photographs that is read in the background, while a page shows the progress."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from flask import current_app
from werkzeug.datastructures import FileStorage

from eigenpaper.classroom import marking
from eigenpaper.errors import UserError, file_trouble

MOST_BYTES = 2**30  # in one upload, which is as much as the server takes
MOST_FILES = 5000


@dataclass
class PileUpload:
    done: int = 0
    total: int = 0
    finished: bool = False
    messages: Sequence[str] = ()
    problem: str = ""

    def start(self, folder: Path, files: Sequence[FileStorage]) -> None:
        scratch = TemporaryDirectory()
        paths = []
        for number, file in enumerate(files):
            paths.append(Path(scratch.name, str(number), _safe_name(file.filename or "")))
            paths[-1].parent.mkdir()
            file.save(paths[-1])
        Thread(target=self._mark, args=(folder, paths, scratch), daemon=True).start()

    def _mark(self, folder: Path, paths: list[Path], scratch: TemporaryDirectory[str]) -> None:
        # This message stays only if a bug ends the thread.
        self.problem = "Marking stopped; the window that runs eigenpaper says why."
        try:
            with scratch:
                self.messages = marking.mark(folder, paths, progress=self._advance).messages
            self.problem = ""
        except UserError as error:
            self.problem = error.in_browser
        except OSError as error:
            self.problem = file_trouble(error)
        finally:
            self.finished = True

    def _advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def by_paper() -> dict[str, PileUpload]:
    """The last upload to each paper, by the name of its folder."""
    last: dict[str, PileUpload] = current_app.extensions.setdefault(__name__, {})
    return last


def _safe_name(name: str) -> str:
    """Near enough to the file's own name for a message, and safe on every system."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[-60:].strip(". ") or "file"
