"""Every node of a formula."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple

from eigenpaper.notation.tree import Node


def walk(node: Node) -> Iterator[Node]:
    pending: list[Any] = [node]
    while pending:
        found: Any = pending.pop()
        if isinstance(found, tuple):
            pending += found
        elif not isinstance(found, str | bool):
            yield found
            pending += astuple(found)
