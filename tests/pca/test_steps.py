from itertools import product

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from eigenpaper import Problem
from eigenpaper.generator.exact import EXACT
from eigenpaper.pca import FLOATING, Chain

SCHOOL = Problem([[68, 68], [66, 64], [64, 66], [62, 62]])
BOTH = pytest.mark.parametrize("arithmetic", [EXACT, FLOATING], ids=["exact", "floating"])


def floats(value):
    return np.array(value, dtype=float)


@BOTH
@pytest.mark.parametrize(
    ("size", "divisor", "standardize"), [*product((2, 3, 4), ("n", "n-1"), (False, True))]
)
def test_each_step_agrees_with_scikit_learn(arithmetic, size, divisor, standardize):
    data = np.random.default_rng(size).integers(0, 200, (7, size)) / 10
    chain = Problem(data, divisor=divisor, standardize=standardize).chain(arithmetic)
    d = 7 - (divisor == "n-1")
    scaler = StandardScaler(with_std=standardize).fit(data)
    stretch = np.sqrt(d / 7) if standardize else 1  # the scaler always divides by n
    table = scaler.transform(data) * stretch
    oracle = PCA().fit(table)
    values = oracle.explained_variance_ * 6 / d
    assert floats(chain["means"]) == pytest.approx(scaler.mean_)
    assert floats(chain["covariance"]) == pytest.approx(oracle.get_covariance() * 6 / d)
    assert floats(chain["charpoly"]) == pytest.approx(np.poly(values))
    assert floats(chain["eigenvalues"]) == pytest.approx(values)
    assert floats(chain["singular_values"]) == pytest.approx(oracle.singular_values_)
    for k in range(1, size + 1):
        unit = floats(chain[f"pc{k}"])
        sign = np.sign(unit @ oracle.components_[k - 1])
        assert sign * unit == pytest.approx(oracle.components_[k - 1])
        assert sign * floats(chain[f"scores{k}"]) == pytest.approx(
            oracle.transform(table)[:, k - 1]
        )
        shares = oracle.explained_variance_ratio_
        assert float(chain[f"explained{k}"]) == pytest.approx(shares[k - 1])
        assert float(chain[f"cumulative{k}"]) == pytest.approx(shares[:k].sum())
    reduced = PCA(1).fit(table)
    rebuilt = reduced.inverse_transform(reduced.transform(table))
    original = scaler.inverse_transform(rebuilt / stretch)
    assert floats(chain["reconstruction1"]) == pytest.approx(original)
    assert float(chain["reconstruction_error1"]) == pytest.approx(
        ((table - rebuilt) ** 2).sum() / d
    )


@BOTH
@pytest.mark.parametrize(
    ("values", "threshold", "ks"),
    [
        ([40, 30, 20, 8, 2], "9/10", [3, 3, 2]),
        ([0.4, 0.3, 0.2, 0.08, 0.02], 0.9, [3, 3, 2]),
        ([40, 30, 20, 8, 2], 0.9001, [4, 3, 2]),
        ([2.5, 1, 0.3, 0.2], 1, [4, 1, 1]),
        ([9, 1, 0], 1, [2, 1, 1]),
        ([1, 1, 1], 0.5, [2, 1, 0]),
    ],
)
def test_k_by_threshold_elbow_and_kaiser(arithmetic, values, threshold, ks):
    chain = Chain.of({"eigenvalues": values, "threshold": threshold}, arithmetic)
    assert [chain[f"k_by_{rule}"] for rule in ("threshold", "elbow", "kaiser")] == ks


def test_a_students_own_value_flows_on_and_leaves_the_chain_alone():
    chain = SCHOOL.chain()
    assert chain.having({"charpoly": np.array([1, -7, 10])})["explained"] == pytest.approx(5 / 7)
    assert chain["explained"] == pytest.approx(0.9)


def test_a_swapped_step_changes_what_follows():
    chain = SCHOOL.chain().swapping({"divisor": lambda count: count - 1})
    assert chain["eigenvalues"] == pytest.approx([12, 4 / 3])


def test_a_route_starts_at_the_givens_and_names_one_that_is_missing():
    chain = Problem(matrix=[[5, 4], [4, 5]]).chain()
    assert chain.route("pc2") == ["eigensystem", "eigenvector2", "pc2"]
    with pytest.raises(KeyError, match="data"):
        chain.route("scores")
