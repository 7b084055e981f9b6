"""Divisions typed on one line, whose brackets the student may have left out."""

from collections.abc import Sequence

from eigenpaper.grader.read.reading import AsRead, Shown
from eigenpaper.notation.build import ONE
from eigenpaper.notation.tree import Listing, Node, Power, Quotient, Root, Sum
from eigenpaper.notation.walk import walk
from eigenpaper.pca import Kind


def may_lack_brackets(shown: Shown) -> bool:
    """On paper, the length of the fraction bar would have shown what was meant."""
    if not isinstance(shown, AsRead) or shown.expected.kind is Kind.POLYNOMIAL:
        return False
    nodes = [found for node in shown.nodes for found in walk(node)]
    if shown.expected.kind is Kind.COMPONENT:
        nodes.append(Listing(tuple(shown.nodes)))  # entries that were typed one by one
    return any(_is_doubtful(node, shown.expected.kind) for node in nodes)


def _is_doubtful(node: Node, kind: Kind) -> bool:
    if isinstance(node, Quotient):  # 13^1/2
        return any(isinstance(top, Power) and top.exponent == ONE for top in walk(node.top))
    if isinstance(node, Sum):  # 9/9+1 and 2i + j/√5
        return _only_one_divides(node.terms) and not _contains(node, Listing)
    if isinstance(node, Listing) and kind is Kind.COMPONENT:  # 2, 1/√5
        last = node.items[-1]
        return _only_one_divides(node.items) and _contains(last, Quotient) and _contains(last, Root)
    return False


def _only_one_divides(nodes: Sequence[Node]) -> bool:
    return len(nodes) > 1 and sum(_contains(node, Quotient) for node in nodes) == 1


def _contains(node: Node, node_type: type[Node]) -> bool:
    return any(isinstance(found, node_type) for found in walk(node))
