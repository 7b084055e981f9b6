import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigenpaper.errors import UserError
from eigenpaper.notation import tree
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.parser import parse
from eigenpaper.notation.writers.plain import plain


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("det(C − λI) = 0", None),
        ("Σ(x − x̄)^2/n", "Σ(x − x̄)²/n"),
        ("λ_1 >= λ_2", "λ₁ ≥ λ₂"),
        ("X^T X/(n − 1)", "XᵀX/(n − 1)"),
        ("det[5 − λ, 4; 4, 5 − λ]", None),
        ("‖v‖ = |Cov(x, y)|", None),
        ("８½", "(8 + 1/2)"),
    ],
)
def test_text_is_printed_back(text, printed):
    assert plain(parse(text)) == (printed or text)


def test_only_needless_brackets_are_dropped():
    one, two = tree.Number("1"), tree.Number("2")
    total = tree.Sum((one, two))
    assert parse("(1 + 2)/√(2)") == tree.Quotient(total, tree.Root(two))
    assert parse("(1 + 2)^(2)") == tree.Power(tree.Group(total), two)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("√4/2", 1),
        ("det[1, 2; 3, 4]", -2),
        ("v^T C v", 18),
        ("v · v", 2),
    ],
)
def test_values(text, value):
    symbols = {"v": np.array([1.0, 1.0]), "C": np.array([[5.0, 4.0], [4.0, 5.0]])}
    assert evaluate(parse(text), symbols) == pytest.approx(value)


@pytest.mark.parametrize("text", ["", "1/2√2", "(1, 2", "1 + (1, 2)", "2 3", "9^9^9", "y"])
def test_what_has_no_one_value_is_refused(text):
    with pytest.raises(UserError):
        evaluate(parse(text))


def grown(nodes):
    several = st.lists(nodes, min_size=2, max_size=3).map(tuple)
    return st.one_of(
        st.builds(tree.Signed, st.just("−"), nodes),
        st.builds(tree.Sum, several),
        st.builds(tree.Product, several, st.sampled_from(["", "×"])),
        st.builds(tree.Quotient, nodes, nodes),
        st.builds(tree.Power, nodes, st.just(tree.Number("2"))),
        st.builds(tree.Root, nodes),
        st.builds(tree.Group, nodes),
    )


LEAVES = st.sampled_from([*map(tree.Number, ("1", "2", "0.5")), *map(tree.Symbol, "xλ")])


@settings(max_examples=500)
@given(st.recursive(LEAVES, grown, max_leaves=8))
def test_a_printed_tree_is_read_back_to_its_value(node):
    symbols = {"x": 1.37, "λ": 2.91}
    value, again = evaluate(node, symbols), evaluate(parse(plain(node)), symbols)
    assert again == pytest.approx(value) or math.isnan(value), plain(node)
