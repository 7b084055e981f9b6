"""The Jinja2 environment of a format, in which any plain string is escaped for that format."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

LAYOUTS = Path(__file__).parent / "layouts"
FONTS = Path(__file__).parent / "fonts"


def environment(escape: Callable[[str], str], **names: Any) -> Environment:
    """Templates use `<% statements %>` and `<< values >>`, as braces belong to Typst and LaTeX."""

    @lru_cache(maxsize=4096)
    def written(value: str | float) -> Markup:
        return Markup(escape(value) if isinstance(value, str) else f"{round(value, 2):g}")

    def finalize(value: object) -> object:
        return written(value) if type(value) in (str, float) else value

    templates = Environment(
        "<%",
        "%>",
        "<<",
        ">>",
        "<#",
        "#>",
        loader=FileSystemLoader(LAYOUTS),
        undefined=StrictUndefined,
        finalize=finalize,
        autoescape=True,  # makes what a macro returns Markup, which is not escaped again
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    templates.globals.update(names)
    return templates
