"""Text for a student's page or terminal, in one language or in both."""

from collections.abc import Callable

from eigenpaper.documents.bilingual import in_each_language, in_language
from eigenpaper.notation.blocks import Blocks, Booklet
from eigenpaper.wording.words import Words


def blocks_in(lang: str, compose: Callable[[Words], Blocks]) -> Blocks:
    return in_language(lang, lambda words: Booklet(compose(words))).blocks


def practice_phrase(lang: str, key: str, /, **values: object) -> str:
    """A phrase of phrases/practice.toml."""
    return in_each_language(lang, f"practice.{key}", **values)
