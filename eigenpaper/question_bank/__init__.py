"""Questions, stories, blueprints and all the wording that a student reads, as TOML."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eigenpaper.question_bank.bank import Bank, blueprint_names, load_bank, load_blueprint

__all__ = ["Bank", "blueprint_names", "load_bank", "load_blueprint"]


def __getattr__(name: str) -> object:
    """Checking an answer needs only `wording`, so the loader waits for its first use."""
    if name in __all__:
        return getattr(import_module(f"{__name__}.bank"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
