"""A TOML file becomes a record, or an error that names the file, the field and the mend."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from eigenpaper.errors import UserError

T = TypeVar("T")

_TYPES = {
    "str": "text in quotes",
    "int": "a whole number, without quotes",
    "float": "a number, without quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table in { }",
}


def read_toml(path: Path, record: type[T], text: str) -> T:
    try:
        raw = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {error}; {_toml_mend(text, error)}.") from None
    try:
        return msgspec.convert(raw, record)
    except msgspec.ValidationError as error:
        fault, _, at = str(error).partition(" - at ")
        steps = re.findall(r"\.(\w+)(?:\[(\d+)\])?", at)
        known = _known(record, [name for name, _ in steps])
        place = ", ".join([str(path), *_places(raw, steps)])
        raise UserError(f"{place}: {_in_plain_words(fault, known)}.") from None


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The mend for a name that is not known."""
    names = sorted(known)
    close = get_close_matches(wrong, names, n=1)
    return f'write "{close[0]}"' if close else f"choose from {', '.join(names)}"


def _toml_mend(text: str, error: Exception) -> str:
    number = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if set(line) & set("“”‘’"):
        return 'change the curly quotes on that line to straight ones (")'
    if "\\" in line:
        return "write maths without backslashes, as in $λ^2 − 3λ$"
    return "check the quotes, commas and brackets there"


def _places(raw: Any, steps: list[tuple[str, str]]) -> Iterator[str]:
    """Each step of the way to a fault: a question by its id, and anything else by its number."""
    for name, index in steps:
        raw = raw.get(name) if isinstance(raw, dict) else None
        if not index:
            yield name
            continue
        raw = raw[int(index)] if isinstance(raw, list) else None
        named = isinstance(raw, dict) and "id" in raw
        yield f'{name} "{raw["id"]}"' if named else f"{name.removesuffix('s')} {int(index) + 1}"


def _known(record: type, names: list[str]) -> list[str]:
    """The fields, or the choices, that the schema has at a place."""
    kinds = [inspect.type_info(record)]
    for name in names:
        fields = [f for kind in kinds for f in getattr(kind, "fields", ()) if f.encode_name == name]
        kinds = [inner for found in fields for inner in _within(found.type)]
    choices = [value for kind in kinds for value in getattr(kind, "values", ())]
    return choices or [f.encode_name for kind in kinds for f in getattr(kind, "fields", ())]


def _within(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.UnionType):
        return [inner for member in kind.types for inner in _within(member)]
    return _within(kind.item_type) if isinstance(kind, inspect.VarTupleType) else [kind]


def _in_plain_words(fault: str, known: list[str]) -> str:
    if found := re.search("unknown field `(.*)`", fault, re.DOTALL):
        return f'there is no field "{found[1]}"; {suggestion(found[1], known)}'
    if found := re.search("required field `(.*)`", fault):
        return f'the field "{found[1]}" is missing; add it'
    if found := re.search("enum value '?(.*?)'?$", fault):
        return f'"{found[1]}" is not a choice here; {suggestion(found[1], known)}'
    if found := re.search("`(?:int|float)` (.+)", fault):  # a bound, such as <= 200
        return f"the value does not fit; write a number {found[1]}"
    wanted = re.sub(
        "`(.*?)`",
        lambda types: " or ".join(_TYPES[t] for t in types[1].split(" | ") if t in _TYPES),
        fault.removeprefix("Expected ").partition(", got")[0],
    )
    return f"the value does not fit; write {wanted}"
