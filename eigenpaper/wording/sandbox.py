"""The part of Jinja2 that wording may use: values and `{% if %}`.

Jinja2's sandbox guards Python's internals, but not time or memory. Without loops, calls, filters
and arithmetic, a template can do no more work than it has characters.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from eigenpaper.errors import UserError

_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Getattr, nodes.Getitem),
    *(nodes.If, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Neg),
)
_MEND = "use only {{ name }} and {% if name %} … {% endif %}"


@pass_context
def _print(context: Context, value: Any) -> Any:
    if isinstance(value, StrictUndefined):
        str(value)  # raises, with the name that is missing
    return context["set aside"](value)


_SANDBOX = ImmutableSandboxedEnvironment(undefined=StrictUndefined, finalize=_print)


def names(source: str) -> tuple[str, ...]:
    return _compiled(source)[1]


def render(source: str, values: Mapping[str, Any], set_aside: Callable[[Any], str]) -> str:
    try:
        return _compiled(source)[0].render({**values, "set aside": set_aside})
    except (TemplateError, TypeError) as error:
        raise UserError(f"The text cannot be filled in ({error}); {_MEND}.") from None


@lru_cache(maxsize=4096)
def _compiled(source: str) -> tuple[Template, tuple[str, ...]]:
    try:
        tree = _SANDBOX.parse(source)
        if all(isinstance(node, _ALLOWED) for node in tree.find_all(nodes.Node)):
            found = tuple(dict.fromkeys(node.name for node in tree.find_all(nodes.Name)))
            return _SANDBOX.from_string(tree), found
    # Deep nesting defeats Jinja2's parser or Python's, and a huge number defeats `int`.
    except (TemplateError, RecursionError, SyntaxError, ValueError) as error:
        raise UserError(f"The text's braces cannot be read ({error}); {_MEND}.") from None
    raise UserError(f"A text cannot loop, call, filter or do arithmetic; {_MEND}.")
