"""The words that the reader knows. vocabulary.toml lists them, and says what each list is for."""

import tomllib
from pathlib import Path

_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _meanings(table: str, parted_by: str | None = None) -> dict[str, str]:
    listed: dict[str, str] = _LISTED[table]
    return {" ".join(one.split()): sign for sign in listed for one in listed[sign].split(parted_by)}


def _sets(table: dict[str, object]) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in table.items() if isinstance(text, str)}


WORDS, TOPICS, ALSO_CALLED = map(_sets, (_LISTED, _LISTED["topics"], _LISTED["also_called"]))
SPELLINGS = _meanings("spellings", parted_by=",")
AFTER_A_VALUE = _meanings("after_a_value")
BEFORE_A_VALUE = _meanings("before_a_value")
BETWEEN_VALUES = _meanings("between_values")
ORDINALS = ("first", "second", "third", "fourth", "fifth")
