"""Writing a file whole or not at all, and knowing a file by what it holds."""

import os
from hashlib import sha256
from pathlib import Path


def save(path: Path, content: bytes) -> None:
    """Replace a file in one move, so that it is never seen half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(4).hex()}.unfinished")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def fingerprint(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest() if path.exists() else ""
