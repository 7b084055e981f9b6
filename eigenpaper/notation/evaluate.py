"""The value of a formula, in floats. What has no real value, such as 1/0, is NaN."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from types import MappingProxyType
from typing import Any

import numpy as np

from eigenpaper.notation.parser.errors import MAX_EXPONENT, NotationError
from eigenpaper.notation.parser.pratt import TRANSPOSE
from eigenpaper.notation.tree import (
    Call,
    Grid,
    Group,
    Listing,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Root,
    Signed,
    Suffixed,
    Sum,
    Symbol,
)
from eigenpaper.notation.writers.plain import plain

Value = Any  # a float, an array, or whatever `symbols` supplies that can be added and multiplied
Symbols = Mapping[str, Value]

CONSTANTS = {"π": math.pi, "nan": math.nan, "inf": math.nan}
_REAL = (float, int)
_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "det": np.linalg.det,
    "tr": np.trace,
    "trace": np.trace,
    "norm": np.linalg.norm,
    "diag": np.diag,
}


@np.errstate(all="ignore")
def evaluate(node: Node, symbols: Symbols = MappingProxyType({})) -> Value:
    """`symbols` is keyed by plain form (`λ₁`, `x̄`, `Var(x)`). Its "±" is 1 or −1."""
    try:
        return _RULES.get(type(node), _named)(node, symbols)
    except NotationError:
        raise
    except OverflowError:
        raise NotationError("too-big") from None
    except (ValueError, TypeError):
        raise NotationError("shapes") from None


def _value(node: Node, symbols: Symbols) -> Value:
    return _RULES.get(type(node), _named)(node, symbols)


def number(node: Number, symbols: object = None) -> float:
    value = float(node.digits)
    if value > 1e100:
        raise NotationError("too-big")
    return value


def _named(node: Node, symbols: Symbols) -> Value:
    name = node.name + node.accent if type(node) is Symbol and not node.subscript else plain(node)
    if name in symbols:
        return symbols[name]
    if isinstance(node, Symbol) and name.lower() in CONSTANTS:
        return CONSTANTS[name.lower()]
    if isinstance(node, Call) and node.name in _FUNCTIONS:
        arguments = node.arguments
        argument = arguments[0] if len(arguments) == 1 else Listing(arguments)
        return _FUNCTIONS[node.name](_value(argument, symbols))
    raise NotationError("unknown", name)


def _signed(node: Signed, symbols: Symbols) -> Value:
    sign = -1.0 if node.sign in "−∓" else 1.0
    if node.sign in "±∓":
        sign *= symbols.get("±", 1)
    return _value(node.body, symbols) * sign


def _add(left: Value, right: Value) -> Value:
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        if np.squeeze(left).shape != np.squeeze(right).shape:
            raise NotationError("shapes")
        return left + np.reshape(right, np.shape(left))
    return left + right


def _multiply(left: Value, right: Value, sign: str) -> Value:
    if not (isinstance(left, np.ndarray) and isinstance(right, np.ndarray)):
        return left * right
    if sign == "·" and left.squeeze().ndim == right.squeeze().ndim == 1:
        return left.ravel() @ right.ravel()
    product = left @ right
    return product.item() if product.size == 1 else product


def _product(node: Product, symbols: Symbols) -> Value:
    product = _value(node.factors[0], symbols)
    for factor in node.factors[1:]:
        product = _multiply(product, _value(factor, symbols), node.sign)
    return product


def _quotient(node: Quotient, symbols: Symbols) -> Value:
    return _value(node.top, symbols) * (1 / (_scalar(node.bottom, symbols) or math.nan))


def _scalar(node: Node, symbols: Symbols) -> float:
    value = _RULES.get(type(node), _named)(node, symbols)
    if not isinstance(value, _REAL):
        raise NotationError("shapes")
    return float(value)


def _power(node: Power, symbols: Symbols) -> Value:
    base = _value(node.base, symbols)
    if node.exponent == TRANSPOSE:
        return np.transpose(base) if isinstance(base, np.ndarray) else base
    exponent = _scalar(node.exponent, symbols)
    if abs(exponent) > MAX_EXPONENT:
        raise NotationError("too-big")
    if isinstance(base, np.ndarray):
        if not exponent.is_integer():
            raise NotationError("shapes")
        return np.linalg.matrix_power(base, int(exponent))
    if isinstance(base, _REAL) and (
        (base < 0 and not exponent.is_integer()) or (base == 0 and exponent < 0)
    ):
        return math.nan
    return base**exponent


def _root(node: Root, symbols: Symbols) -> float:
    body = _scalar(node.body, symbols)
    return math.sqrt(body) if body >= 0 else math.nan


def _group(node: Group, symbols: Symbols) -> Value:
    body = _value(node.body, symbols)
    if node.brackets == "||" and np.squeeze(body).ndim == 2:
        return np.linalg.det(body)
    return np.linalg.norm(body) if node.brackets in ("||", "‖‖") else body


def _grid(node: Grid, symbols: Symbols) -> Value:
    rows = [[_value(cell, symbols) for cell in row] for row in node.rows]
    if node.brackets == "||":
        return _determinant(rows)
    array = np.array(rows, dtype=float)
    return array[:, 0] if array.ndim == 3 and array.shape[1] == 1 else array


def _determinant(rows: list[list[Value]]) -> Value:
    """By cofactors, so that entries may be polynomials."""
    if len(rows) > 5 or any(len(row) != len(rows) for row in rows):
        raise NotationError("shapes")
    if len(rows) == 1:
        return rows[0][0]
    minors = ([row[:j] + row[j + 1 :] for row in rows[1:]] for j in range(len(rows)))
    return sum(rows[0][j] * _determinant(minor) * (-1.0) ** j for j, minor in enumerate(minors))


_RULES: dict[type, Callable[[Any, Symbols], Value]] = {
    Number: number,
    Signed: _signed,
    Sum: lambda node, symbols: reduce(_add, [_value(t, symbols) for t in node.terms] or [0.0]),
    Product: _product,
    Quotient: _quotient,
    Power: _power,
    Root: _root,
    Suffixed: lambda node, symbols: (
        _value(node.body, symbols) * (0.01 if node.suffix == "%" else math.pi / 180)
    ),
    Group: _group,
    Listing: lambda node, symbols: np.array([_value(i, symbols) for i in node.items], dtype=float),
    Grid: _grid,
}
