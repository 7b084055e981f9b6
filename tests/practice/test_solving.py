import json
from pathlib import Path

import mpmath
import numpy as np
import pytest
from pypdf import PdfReader
from sklearn.decomposition import PCA

from eigenpaper import Problem, UserError, check, generate, solve
from eigenpaper.notation.blocks import Scatter
from eigenpaper.practice.problems import read_problem

SCHOOL = [[68, 68], [66, 64], [64, 66], [62, 62]]
PUBLISHED = (Path(__file__).parents[1] / "cases" / "published.jsonl").read_text(encoding="utf-8")


def assert_agrees(problem):
    found = solve(problem).to_dict()
    values, units = np.array(found["eigenvalues"]), np.array(found["components"])
    assert np.allclose(units @ units.T, np.eye(len(units)))
    if problem.matrix:
        matrix = np.array(problem.matrix, dtype=float)
        assert np.allclose(values, np.linalg.eigvalsh(matrix)[::-1])
        assert np.allclose(units @ matrix, values[:, None] * units)
        return
    data = np.array(problem.data, dtype=float)
    oracle = PCA().fit(data)
    signs = np.sign((units * oracle.components_).sum(axis=1))[:, None]
    scale = (len(data) - 1) / len(data) if problem.divisor == "n" else 1
    assert np.allclose(values, oracle.explained_variance_ * scale)
    assert np.allclose(signs * units, oracle.components_)
    assert np.allclose(signs * found["scores"], oracle.transform(data).T)
    assert np.allclose(found["explained"], oracle.explained_variance_ratio_)


def test_the_school_example_comes_out_exactly():
    found = solve(Problem(SCHOOL)).to_dict()
    assert found["covariance"] == [[5, 4], [4, 5]]
    assert (found["charpoly"], found["eigenvalues"]) == ([1, -10, 9], [9, 1])
    assert found["scores"][0] == pytest.approx([18**0.5, 0, 0, -(18**0.5)])
    assert found["explained"] == [0.9, 0.1]
    assert solve(Problem(SCHOOL, divisor="n-1")).to_dict()["eigenvalues"] == [12, 4 / 3]


@pytest.mark.parametrize("line", PUBLISHED.splitlines(), ids=lambda line: line[12:40])
def test_published_problems_agree_with_scikit_learn(line):
    problem = Problem(**json.loads(line)["problem"])
    assert_agrees(problem)
    assert "PC1" in str(solve(problem))


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("divisor", ["n", "n-1"])
def test_drawn_problems_agree_with_scikit_learn(size, divisor):
    for seed in range(60 if size == 2 else 15):
        assert_agrees(generate(size, divisor, seed=seed))


def test_iris():
    solution = solve(read_problem("iris"))
    assert np.round(solution.to_dict()["explained"][:2], 4).tolist() == [0.9246, 0.0531]
    (plot,) = (block for block in solution.blocks if isinstance(block, Scatter))
    assert [(group.name, len(group.points)) for group in plot.series] == [
        (name, 50) for name in ("setosa", "versicolor", "virginica")
    ]


@pytest.mark.parametrize(("rows", "columns"), [(2000, 30), (3, 40), (300, 2)])
def test_a_large_table_is_abridged(rows, columns):
    data = np.random.default_rng(1).normal(size=(rows, columns))
    solution = solve(Problem(data))
    assert sum(solution.to_dict()["eigenvalues"]) == pytest.approx(data.var(axis=0).sum())
    assert len(str(solution).splitlines()) < 400


def test_a_badly_scaled_table_keeps_its_small_eigenvalues_and_check_agrees():
    big, small, tiny = np.random.default_rng(2).normal(size=(3, 12))
    data = np.column_stack([1e9 * big, 1e9 * big + small, tiny])
    with mpmath.workdps(60):
        centred = mpmath.matrix((data - data.mean(axis=0)).tolist())
        true = sorted(map(float, mpmath.eigsy(centred.T * centred / 12)[0]), reverse=True)
    found = solve(Problem(data)).to_dict()
    assert found["eigenvalues"] == pytest.approx(true, rel=1e-5)
    typed = ", ".join(f"{entry:.4f}" for entry in found["components"][2])
    assert check(Problem(data), {"pc3": typed})["pc3"].status == "correct"


@pytest.mark.parametrize(
    ("matrix", "remark"),
    [
        ([[1, 2], [2, 1]], "not a covariance matrix"),
        ([[1, 2], [2, 4]], "An eigenvalue is zero"),
        ([[5, 4, 2], [4, 5, 2], [2, 2, 2]], "An eigenvalue is repeated"),
        (np.ones((6, 6)), "An eigenvalue is zero"),
        (np.ones((6, 6)) + np.eye(6), "An eigenvalue is repeated"),
    ],
)
def test_special_eigenvalues_get_a_basis_and_a_word(matrix, remark):
    assert_agrees(Problem(matrix=matrix))
    assert remark in " ".join(str(solve(Problem(matrix=matrix))).split())


@pytest.mark.parametrize("standardize", [False, True])
def test_awkward_fractions_do_not_run_away(standardize):
    pairs = np.random.default_rng(0).integers(1, 10**9, (20, 3, 2))
    problem = Problem([[f"{a}/{b}" for a, b in row] for row in pairs], standardize=standardize)
    solution = solve(problem)
    assert solution.to_dict()["eigenvalues"] == pytest.approx(problem.chain()["eigenvalues"])
    assert len(str(solution)) < 30_000


def test_close_roots_of_an_irreducible_cubic_stay_apart():
    small = np.array([[4, 1, 2], [1, 3, 0], [2, 0, 6]])
    found = solve(Problem(matrix=10**7 * np.eye(3, dtype=int) + small)).to_dict()["eigenvalues"]
    assert np.array(found) - 10**7 == pytest.approx(np.linalg.eigvalsh(small)[::-1], abs=1e-6)


def test_there_are_no_shares_of_a_zero_total():
    found = solve(Problem(matrix=[[0, 1], [1, 0]])).to_dict()
    assert (found["explained"], "k" in found) == ([None, None], False)


def test_a_threshold_is_met_exactly():
    assert solve(Problem(matrix=np.diag([40, 30, 20, 8, 2]))).to_dict()["k"]["threshold"] == 3


@pytest.mark.parametrize("options", [{"threshold": 90}, {"keep": 3}, {"keep": 0}, {"lang": "xx"}])
def test_bad_options_are_refused(options):
    with pytest.raises(UserError):
        solve(Problem(SCHOOL), **options)


def test_a_notebook_shows_the_working_and_names_stay_text():
    page = solve(Problem(SCHOOL, variables=["<b>$x", "y"], labels=["<i>", *"BCD"]))._repr_html_()
    assert ("<math" in page, "<svg" in page, "&lt;b&gt;$x" in page) == (True, True, True)
    assert "<b>" not in page
    assert "<i>" not in page


def test_the_extension_chooses_the_format(tmp_path):
    solution = solve(Problem(SCHOOL))
    solution.save(tmp_path / "a.PDF")
    assert "Principal component analysis" in PdfReader(tmp_path / "a.PDF").pages[0].extract_text()
    with pytest.raises(UserError, match=r"\.pdf"):
        solution.save(tmp_path / "a.csv")
