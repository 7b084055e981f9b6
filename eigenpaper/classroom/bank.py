"""The list of the bank's questions, and an example file for a teacher's own."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from eigenpaper.errors import UserError
from eigenpaper.question_bank.bank import STARTERS, Bank


def listing(
    bank: Bank, topics: Collection[str] = (), level: str | None = None, kind: str | None = None
) -> list[dict[str, Any]]:
    return [
        {
            "id": entry.id,
            "topic": entry.topic,
            "level": entry.level,
            "kind": entry.kind,
            "marks": entry.marks,
            "applied": entry.applied,
            "asks": [part.ask for part in entry.parts if part.ask],
            "file": str(bank.files[entry.id]),
        }
        for entry in bank.on(topics)
        if level in (None, entry.level) and kind in (None, entry.kind)
    ]


def start_file(path: Path, blueprint: bool = False) -> Path:
    """Write a commented example. A path that does not end in .toml is a folder for it."""
    starter = STARTERS / ("blueprint.toml" if blueprint else "questions.toml")
    file = path if path.suffix.lower() == ".toml" else path / starter.name
    if file.exists():
        raise UserError(f"{file} already exists; name a new file, so that nothing is lost.")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(starter.read_bytes())
    return file
