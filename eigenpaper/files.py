"""Writing a file whole or not at all, locking one, and knowing a file by what it holds."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)  # seconds


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder. Windows refuses for a moment while a virus scanner reads it."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def save(path: Path, content: bytes, *, wait_for_disk: bool = True) -> None:
    """Replace a file in one move, so that it is never seen half written.

    Waiting for the disk makes it outlast a power cut. A file that can be printed again need not.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(4).hex()}.unfinished")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if wait_for_disk:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locking(file: Path, wait: float) -> Iterator[None]:
    """Raises `sqlite3.Error` if another run still holds `file` after `wait` seconds.

    SQLite has the standard library's only file lock that works on every system, and that ends
    with a killed process. The file stays empty.
    """
    import sqlite3

    with closing(sqlite3.connect(file, timeout=wait)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def fingerprint(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest() if path.exists() else ""
