"""A language's mathematical terms, which its catalogue must keep to."""

from functools import cache

import msgspec

from eigenpaper.wording.words import LOCALES


class Glossary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each term, by its English."""

    familiar: dict[str, str] = {}
    rare: dict[str, str] = {}  # a paper that uses one of these gives its English too
    also: dict[str, str] = {}  # what other books call a rare term, given beside its English


@cache
def glossary(lang: str) -> Glossary:
    path = LOCALES / lang / "glossary.toml"
    return msgspec.toml.decode(path.read_bytes(), type=Glossary) if path.exists() else Glossary()
