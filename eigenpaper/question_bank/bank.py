"""Loading the bundled bank, a teacher's own folders, and blueprints."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.question_bank.reading import read_toml, suggestion
from eigenpaper.question_bank.rules import check_file
from eigenpaper.question_bank.schema import BankFile, BankQuestion, Blueprint, Story

F = TypeVar("F", bound=BankFile)

LARGEST_FILE = 2_000_000
QUESTIONS = Path(__file__).parent / "questions"
STARTERS = Path(__file__).parent / "starters"
BLUEPRINTS = Path(__file__).parent / "blueprints"


@dataclass(frozen=True)
class Bank:
    questions: Mapping[str, BankQuestion]
    stories: Mapping[str, Story]
    files: Mapping[str, Path]  # where each question came from, for errors
    own: frozenset[str] = frozenset()  # the ids of those that the teacher wrote

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(entry.topic for entry in self.questions.values()))

    def on(self, topics: Iterable[str], named: Container[str] = ()) -> list[BankQuestion]:
        """The questions on these topics, in any case, or with no topics, all of them.

        A retired question is among them only if its id is `named`.
        """
        known = {topic.casefold() for topic in self.topics}
        wanted = {topic.casefold(): topic for topic in topics}
        if unknown := wanted.keys() - known:
            topic = next(iter(unknown))
            raise UserError(f'The bank has no topic "{wanted[topic]}"; {suggestion(topic, known)}.')
        in_use = (e for e in self.questions.values() if e.id in named or not e.retired)
        return [entry for entry in in_use if entry.topic.casefold() in (wanted or known)]

    def entry(self, id: str) -> BankQuestion:
        if id not in self.questions:
            close = suggestion(id, self.questions)
            mend = close if close.startswith("write") else "see `eigenpaper bank list`"
            raise UserError(f'The bank has no question "{id}"; {mend}.')
        return self.questions[id]

    def with_blueprint(self, blueprint: Blueprint) -> Self:
        return self.adding(blueprint, Path(blueprint.name))

    def adding(self, file: BankFile, path: Path) -> Self:
        """The bank with a file's questions and stories. One may stand in for a bundled one."""
        files, own = dict(self.files), set(self.own)
        for entry in file.question:
            if entry.id in own:
                raise UserError(
                    f'{path}, question "{entry.id}", id: {files[entry.id]} already has a '
                    "question of this id; give one of them another."
                )
            files[entry.id] = path
            own.add(entry.id)
        questions = {**self.questions, **{entry.id: entry for entry in file.question}}
        stories = {**self.stories, **{story.id: story for story in file.story}}
        return type(self)(questions, stories, files, frozenset(own))


def load_bank(folders: Iterable[Path | str] = ()) -> Bank:
    """The bundled bank, and every TOML file in the teacher's folders. A single file will do."""
    bank = _bundled()
    for path, text in _texts(folders):
        # Blueprints may be in the same folder. Their questions are for their own paper only.
        if not _is_blueprint(text):
            bank = bank.adding(_checked(path, BankFile, text), path)
    return bank


def blueprints_in(folders: Iterable[Path | str]) -> list[Path]:
    return [path for path, text in _texts(folders) if _is_blueprint(text)]


def blueprint_names() -> list[str]:
    return sorted(path.stem for path in BLUEPRINTS.glob("*.toml"))


def load_blueprint(name_or_path: Path | str) -> Blueprint:
    if (name := str(name_or_path)) in blueprint_names():
        return replace(_read_bundled(BLUEPRINTS / f"{name}.toml", Blueprint), name=name)
    path = Path(name_or_path)
    if not path.is_file():
        raise UserError(
            f'There is no blueprint "{name}"; {suggestion(name, blueprint_names())}, '
            "or name a TOML file."
        )
    return replace(_checked(path, Blueprint, _decoded(path)), name=path.name)


@cache
def _bundled() -> Bank:
    bank = Bank({}, {}, {})
    for path in sorted(QUESTIONS.glob("*.toml")):
        bank = bank.adding(_read_bundled(path, BankFile), path)
    return Bank(bank.questions, bank.stories, bank.files)


def _read_bundled(path: Path, record: type[F]) -> F:
    return read_toml(path, record, path.read_text(encoding="utf-8"))


def _checked(path: Path, record: type[F], text: str) -> F:
    file = read_toml(path, record, text)
    if file == BankFile():
        raise UserError(f"{path} holds no question; save it, if you have typed one, or remove it.")
    check_file(file, path)
    return file


def _texts(folders: Iterable[Path | str]) -> Iterator[tuple[Path, str]]:
    paths = {path.resolve(): path for folder in folders for path in _files(Path(folder))}
    return ((path, _decoded(path)) for path in paths.values())


def _files(folder: Path) -> list[Path]:
    if folder.is_file():
        return [folder]
    # Hidden files include the ._ twins that macOS leaves on a pen drive.
    found = sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))
    # Notepad adds .txt when it saves, and Windows hides that it has.
    if renamed := next(folder.glob("[!.]*.toml.txt"), None):
        raise UserError(f"{renamed} would be skipped; rename it to {renamed.stem}, without .txt.")
    if not found:
        raise UserError(
            f"There is no .toml file in {folder}; check the name, or start one with "
            "`eigenpaper bank new`."
        )
    return found


def _is_blueprint(text: str) -> bool:
    return any(line.strip().startswith("[[section]]") for line in text.splitlines())


def _decoded(path: Path) -> str:
    from eigenpaper.tables import decode  # its libraries are slow to load, and seldom needed

    if path.stat().st_size > LARGEST_FILE:
        raise UserError(f"{path} is larger than 2 MB; split it into smaller files.")
    # Text pasted from a page or from Word brings no-break spaces, which TOML refuses.
    return "\n".join(decode(path.read_bytes(), str(path)).replace("\xa0", " ").splitlines())
