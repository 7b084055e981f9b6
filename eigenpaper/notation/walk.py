"""Every node of a formula."""

from typing import Any

from msgspec.structs import astuple

from eigenpaper.notation.tree import Node, Number, Symbol, Text

_LEAVES = frozenset({Number, Symbol, Text})


def walk(node: Node) -> list[Node]:
    nodes: list[Any] = []
    pending: list[Any] = [node]
    for found in pending:  # the list grows as children are found
        kind = type(found)
        if kind is tuple:
            pending += found
        elif kind is not str and found is not None:
            nodes.append(found)
            if kind not in _LEAVES:
                pending += astuple(found)
    return nodes
