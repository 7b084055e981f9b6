"""Each step against a route that shares no code with it: NumPy on a transformed table."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from eigenpaper.generator.exact import EXACT
from eigenpaper.pca import FLOATING, Chain

DATA = np.array([[61, 50], [58, 47], [66, 58], [55, 52], [70, 53]])
POINT, U, W, FACTOR = np.array([64, 45]), np.array([3, -4]), np.array([1, 2]), 3
GIVENS = {
    "data": DATA.tolist(),
    "divide_by": "n",
    "point": POINT.tolist(),
    "direction": U.tolist(),
    "other_direction": W.tolist(),
    "factor": FACTOR,
}


def cov(table, ddof=0):
    return np.cov(table.T, ddof=ddof)


def spectrum(matrix):
    return np.linalg.eigvalsh(matrix)[::-1]


C, R, FIT = cov(DATA), np.corrcoef(DATA.T), PCA(1).fit(DATA)
REBUILT = FIT.inverse_transform(FIT.transform([POINT]))[0]
EXPECTED = {
    "covariance_xy": C[0, 1],
    "correlation": R[0, 1],
    "correlation_matrix": R,
    "correlation_eigenvalues": spectrum(R),
    "correlation_explained": PCA().fit(DATA / DATA.std(axis=0)).explained_variance_ratio_[0],
    "z_scores": (POINT - DATA.mean(axis=0)) / DATA.std(axis=0),
    "rescaled_covariance": cov(DATA * [FACTOR, 1]),
    "rescaled_eigenvalues": spectrum(cov(DATA * FACTOR)),
    "sample_eigenvalues": PCA().fit(DATA).explained_variance_,
    "svd_eigenvalues": spectrum(C),
    "regression_slope": np.polyfit(*DATA.T, 1)[0],
    "pc_slope": FIT.components_[0, 1] / FIT.components_[0, 0],
    "trace": DATA.var(axis=0).sum(),
    "determinant": np.linalg.det(C),
    "eigenvalue_sum": np.trace(C),
    "eigenvalue_product": np.linalg.det(C),
    "last_by_trace": spectrum(C)[-1],
    "last_by_determinant": spectrum(C)[-1],
    "square_eigenvalues": spectrum(C @ C),
    "inverse_eigenvalues": spectrum(np.linalg.inv(C)),
    "shifted_eigenvalues": spectrum(C + FACTOR * np.eye(2)),
    "rebuilt_matrix": C,
    "dot_product": -5,
    "unit_vector": [0.6, -0.8],
    "perpendicular": FIT.components_[0] @ [[0, -1], [1, 0]],
    "variance_along": (DATA @ U / 5).var(),
    "score_variance2": spectrum(C)[1],
    "point_score": FIT.transform([POINT])[0, 0],
    "point_rebuilt": REBUILT,
    "point_error": ((POINT - REBUILT) ** 2).sum(),
}


@pytest.mark.parametrize("arithmetic", [FLOATING, EXACT], ids=["floating", "exact"])
@pytest.mark.parametrize("quantity", EXPECTED)
def test_steps_agree_with_numpy_and_scikit_learn(quantity, arithmetic):
    found = Chain.of(GIVENS, arithmetic)[quantity]
    np.testing.assert_allclose(np.array(found, dtype=float), EXPECTED[quantity])


@pytest.mark.parametrize("arithmetic", [FLOATING, EXACT], ids=["floating", "exact"])
def test_an_eigenvector_is_multiplied_as_it_is_printed(arithmetic):
    chain = Chain.of({"covariance": [[13, 4], [4, 19]]}, arithmetic)
    assert (list(chain["eigenvector_image2"]), chain["stretch2"]) == ([22, -11], 11)


def test_a_determinant_of_order_three_and_a_singular_entry():
    matrix = [[7, 2, -3], [2, 6, 1], [-3, 1, 8]]
    assert Chain.of({"covariance": matrix}, EXACT)["determinant"] == round(np.linalg.det(matrix))
    assert Chain.of({"covariance": [[4, 6], [6, 1]]}, EXACT)["singular_entry"] == 9
