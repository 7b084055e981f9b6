"""A folder whose files are written again by each run, and where the teacher's edits are safe."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from eigenpaper import files


@dataclass
class OutputFolder:
    """It lists the fingerprint of each file that was ever written there. Any other is an edit."""

    path: Path
    keep_as: Mapping[str, str] = field(default_factory=dict)  # stems, in place of NAME-edited
    kept: dict[str, str] = field(default_factory=dict)  # each edited file's name, and its new one
    locked: list[str] = field(default_factory=list)  # open in another program, so left as it was

    @property
    def _list(self) -> Path:
        return self.path / ".written"

    @property
    def is_new(self) -> bool:
        return not self._list.exists()

    def fingerprints(self) -> set[str]:
        return set() if self.is_new else set(self._list.read_text(encoding="ascii").split())

    def write(self, contents: Mapping[str, bytes], expendable: Collection[str] = ()) -> None:
        """`expendable` are the fingerprints of other files that may be replaced."""
        new = {name: sha256(content).hexdigest() for name, content in contents.items()}
        ours = self.fingerprints() | set(new.values())
        # The list comes first, so that no file of a run that is killed passes for an edit.
        files.save(self._list, "\n".join(sorted(ours)).encode())
        for name, content in contents.items():
            found = files.fingerprint(self.path / name)
            try:
                if found and found not in ours and found not in expendable:
                    self._keep_copy(name)
                if found != new[name]:
                    files.save(self.path / name, content)
            except PermissionError:
                self.locked.append(name)

    def remove(self, names: Iterable[str], expendable: Collection[str] = ()) -> None:
        """A file that was edited stays."""
        ours = self.fingerprints().union(expendable)
        for name in names:
            try:
                if files.fingerprint(self.path / name) in ours:
                    (self.path / name).unlink()
            except PermissionError:
                self.locked.append(name)

    def _keep_copy(self, name: str) -> None:
        path = self.path / name
        stem = self.path / self.keep_as.get(name, f"{name.removesuffix(path.suffix)}-edited")
        copies = (Path(f"{stem}-{number}{path.suffix}") for number in count(1))
        content = path.read_bytes()
        copy = next(copy for copy in copies if not copy.exists() or copy.read_bytes() == content)
        files.save(copy, content)
        self.kept[name] = str(copy.relative_to(self.path))

    @property
    def remarks(self) -> list[str]:
        return [
            f"You edited {old}, so your copy is kept as {new}." for old, new in self.kept.items()
        ]
