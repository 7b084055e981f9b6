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
from eigenpaper.question_bank.schema import BankQuestion, Part

T = TypeVar("T")

_TYPES = {
    "str": "text in quotes",
    "int": "a whole number, without quotes",
    "float": "a number, without quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table in { }",
}
_ALSO_CALLED = {"matrix": "covariance", "table": "data"}
SINGLE_QUOTES = r"put a text with LaTeX between single quotes, as in '$\lambda^2$'"
# What shows in the parser's message or on the line at fault, and its mend. The first match counts.
_TOML_MENDS = (
    (r"^Cannot (overwrite|declare)", "give each field once, and [[question]] above each question"),
    (r"^Illegal character '\\n'", 'close its quotes, or put a text of several lines within """'),
    (r"[=\[,] *[“”‘’]", 'change the curly quotes on that line to straight ones (")'),
    (r"^Unescaped(?s:.*)\\[$*`]", r"between double quotes, double the backslash, as in \\$"),
    (r"^Unescaped|^Invalid hex", SINGLE_QUOTES),
    (r"^\w+ *:", "write = in place of the colon"),
    (r"= *(True|False|TRUE|FALSE|yes|no)\b", "write true or false, in small letters"),
    (r"[=\[,] *\d+ */ *\d+ *([]},]|$)|= *\d*½", "write a fraction as a decimal, such as 0.5"),
    (r"^Invalid value(?s:.*)[=\[,] *[−–]\d", "type the minus sign as a plain hyphen (-)"),
    (r"^Invalid value(?s:.*)= *(?!true|false)[A-Za-z]", 'put words within quotes (")'),
    (r'^Expected newline(?s:.*)".*".*"', "use ' for quotes inside a text"),
    (r"^Invalid initial character(?s:.*){[^}]*$", "keep all that is within { } on one line"),
)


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
        known = _names_allowed_at(record, [name for name, _ in steps])
        place = ", ".join([str(path), *_places(raw, steps)])
        plainly = _misplaced(fault, at) or _in_plain_words(fault, known)
        raise UserError(f"{place}: {plainly}.") from None


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The mend for a name that is not known."""
    names = sorted(known)
    meant = [name for name in [_ALSO_CALLED.get(wrong), wrong.lower()] if name in names]
    close = meant or get_close_matches(wrong.lower(), names, n=1)
    return f'write "{close[0]}"' if close else f"choose from {', '.join(names)}"


def _toml_mend(text: str, error: Exception) -> str:
    number = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    seen = f"{error}\n{line}"
    mends = (mend for sign, mend in _TOML_MENDS if re.search(sign, seen, re.MULTILINE))
    return next(mends, "check the quotes, commas and brackets there")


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


def _names_allowed_at(record: type, names: list[str]) -> list[str]:
    """The fields, or the choices, that the schema has at a place."""
    kinds = [inspect.type_info(record)]
    for name in names:
        fields = [f for kind in kinds for f in getattr(kind, "fields", ()) if f.encode_name == name]
        kinds = [inner for found in fields for inner in _member_types(found.type)]
    choices = [value for kind in kinds for value in getattr(kind, "values", ())]
    return choices or [f.encode_name for kind in kinds for f in getattr(kind, "fields", ())]


def _member_types(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.UnionType):
        return [inner for member in kind.types for inner in _member_types(member)]
    return _member_types(kind.item_type) if isinstance(kind, inspect.VarTupleType) else [kind]


def _misplaced(fault: str, at: str) -> str:
    """A heading that is missing or half written, or a field at the wrong depth."""
    if heading := re.fullmatch(r"`\$\.(question|story|section)`", at):
        return f"its heading needs double brackets; write [[{heading[1]}]]"
    unknown = re.search("unknown field `(.*)`", fault)
    field = unknown[1] if unknown else ""
    if not at and field in BankQuestion.__struct_fields__:
        return f'"{field}" belongs to a question; write [[question]] on a line above it'
    if re.fullmatch(r"`\$\.question\[\d+]`", at) and field in Part.__struct_fields__:
        return f'"{field}" belongs to a part; move it into `parts`'
    if re.search(r"\.parts\[\d+]`$", at) and field in BankQuestion.__struct_fields__:
        return f'"{field}" belongs to the whole question; move it above the parts'
    return ""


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
