"""Set and mark exercises on principal component analysis."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eigenpaper.api import make, mark
    from eigenpaper.errors import UserError
    from eigenpaper.generator.draw import generate
    from eigenpaper.grader import check
    from eigenpaper.pca import Problem
    from eigenpaper.practice.problems import read_problem
    from eigenpaper.practice.solving import solve

__all__ = ["Problem", "UserError", "check", "generate", "make", "mark", "read_problem", "solve"]

# Imported on first use, so that checking an answer never waits for SymPy.
_HOMES = {
    "Problem": "pca",
    "UserError": "errors",
    "check": "grader",
    "generate": "generator.draw",
    "make": "api",
    "mark": "api",
    "read_problem": "practice.problems",
    "solve": "practice.solving",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'eigenpaper' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"eigenpaper.{_HOMES[name]}"), name)
    return globals()[name]
