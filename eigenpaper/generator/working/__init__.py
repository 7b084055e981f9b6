"""Worked solutions, marking schemes and hints, from one layout for each step."""

import pkgutil
from importlib import import_module

from eigenpaper.generator.working.figures import data_table, scatter, scree
from eigenpaper.generator.working.scheme import hints, solve_question

__all__ = ["data_table", "hints", "scatter", "scree", "solve_question"]

# Importing a module registers its layouts.
for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
