import numpy as np
import pytest

from eigenpaper import Problem
from eigenpaper.generator.exact import EXACT
from eigenpaper.pca.mistakes import MISTAKES, mistaken_values, phrase_key
from eigenpaper.wording.words import Words

CHAPTER = Problem(data=[[68, 68], [66, 64], [64, 66], [62, 62]])
TABLE = Problem(data=[[56, 52], [62, 54], [62, 55], [64, 60], [66, 54]], divisor="n-1")


@pytest.mark.parametrize(
    ("quantity", "id", "value"),
    [
        ("eigenvalues", "other-divisor", [12, 4 / 3]),
        ("covariance", "correlation", [[1, 0.8], [0.8, 1]]),
        ("charpoly", "dropped-bc", [1, -10, 25]),
        ("charpoly", "added-bc", [1, -10, 41]),
        ("pc1", "squared-length", [0.5, 0.5]),
        ("scores", "not-normalised", [6, 0, 0, -6]),
        ("explained", "singular-values", 0.75),
    ],
)
def test_a_mistake_gives_its_value(quantity, id, value):
    for chain in (CHAPTER.chain(), CHAPTER.chain(EXACT)):
        found = dict(mistaken_values(chain, quantity))[id]
        np.testing.assert_allclose(np.asarray(found, dtype=float), value, atol=1e-9)


@pytest.mark.parametrize("quantity", ["covariance", "eigenvalues", "pc2", "scores", "explained"])
def test_exact_and_floating_chains_show_the_same_mistakes(quantity):
    exact, floating = (
        dict(mistaken_values(c, quantity)) for c in (TABLE.chain(EXACT), TABLE.chain())
    )
    assert exact.keys() == floating.keys() != set()


def test_a_mistake_that_changes_nothing_is_left_out():
    hidden = {"other-divisor", "correlation", "not-centred", "inverted-ratio"}
    assert hidden.isdisjoint(dict(mistaken_values(CHAPTER.chain(), "pc1")))


@pytest.mark.parametrize("id", MISTAKES)
def test_every_mistake_is_worded(id):
    assert Words().text(f"{phrase_key(id)}.name")
    assert Words().text(f"{phrase_key(id)}.advice").endswith(".")
