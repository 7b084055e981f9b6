import random
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest

from eigenpaper import UserError, generate
from eigenpaper.generator.draw import problems
from eigenpaper.generator.shape import LEVELS, Shape

SHAPES = list(product((2, 3), ("n", "n-1"), LEVELS))


def covariance(problem):
    """In integers alone, so that "exactly" means exactly."""
    if problem.matrix:
        return np.array(problem.matrix)
    data = np.array(problem.data)
    means, left_over = np.divmod(data.sum(axis=0), len(data))
    assert not left_over.any()
    centred = data - means
    matrix, left_over = np.divmod(centred.T @ centred, len(data) - (problem.divisor == "n-1"))
    assert not left_over.any()
    return matrix


def whole_eigenvalues(matrix):
    values = np.linalg.eigvalsh(matrix)
    assert np.allclose(values, values.round(), rtol=0, atol=1e-9)
    return values.round().astype(int).tolist()


def stream(count, seed=0, **shape):
    return list(islice(problems(Shape(**shape), random.Random(seed)), count))


@pytest.mark.parametrize(("size", "divisor", "level"), SHAPES)
def test_draws_are_clean_and_within_their_level(size, divisor, level):
    limits = LEVELS[level]
    for seed in range(400 if size == 2 else 60):
        problem = generate(size, divisor, level, seed)
        assert all(type(entry) is int for row in problem.data for entry in row)
        assert len(set(problem.data)) == len(problem.data)
        data, matrix = np.array(problem.data), covariance(problem)
        values = whole_eigenvalues(matrix)
        assert len(set(values)) == size
        assert min(values) > 0
        assert np.abs(matrix).max() <= limits.entry[size]
        assert np.abs(data - data.mean(axis=0)).max() <= limits.deviation
        assert 0 < data.min() < data.max() < 100
        assert (matrix == 0).sum() <= (0 if size == 2 else 4 if level == "easy" else 2)


@pytest.mark.parametrize("divisor", ["n", "n-1"])
def test_medium_draws_vary_and_can_seldom_be_guessed(divisor):
    drawn = [covariance(generate(2, divisor, seed=seed)) for seed in range(1000)]
    assert len({matrix.tobytes() for matrix in drawn}) >= 400
    assert sum(matrix[0, 0] == matrix[1, 1] for matrix in drawn) <= 250
    assert len({covariance(generate(3, divisor, seed=s)).tobytes() for s in range(200)}) >= 100


@pytest.mark.parametrize(("size", "divisor", "level"), SHAPES)
def test_sixty_sets_share_a_shape_but_no_matrix(size, divisor, level):
    drawn = stream(60, size=size, divisor=divisor, level=level, correlation="positive")
    assert len({len(problem.data) for problem in drawn}) == 1
    assert len({covariance(problem).tobytes() for problem in drawn}) == 60
    assert all((covariance(problem) >= 0).all() for problem in drawn)


def test_past_the_pool_repeats_are_spread_evenly():
    uses = Counter(covariance(problem).tobytes() for problem in stream(700, level="easy"))
    assert max(uses.values()) > 1
    assert max(uses.values()) - min(uses.values()) <= 1


@pytest.mark.parametrize("given", ["data", "matrix"])
@pytest.mark.parametrize("size", [2, 3])
def test_special_spectra(size, given):
    for problem in stream(5, size=size, given=given, spectrum="repeated"):
        assert len(set(whole_eigenvalues(covariance(problem)))) == size - 1
    for problem in stream(5, size=size, given=given, spectrum="singular"):
        assert whole_eigenvalues(covariance(problem)).count(0) == 1
    for problem in stream(5, size=size, given=given, spectrum="diagonal"):
        assert np.count_nonzero(covariance(problem)) == size


def test_columns_stay_in_their_ranges():
    for problem in stream(60, ranges=((0, 10), (90, 100)), correlation="negative"):
        assert all(0 <= x <= 10 and 90 <= y <= 100 for x, y in problem.data)
        assert covariance(problem)[0, 1] < 0


def test_a_seed_fixes_the_problem():
    assert generate(seed=7) == generate(seed=7) != generate(seed=8)


def test_impossible_constraints_are_refused():
    with pytest.raises(UserError, match="widen"):
        stream(1, ranges=((0, 1), (0, 1)))


@pytest.mark.parametrize("bad", [{"size": 4}, {"level": "brutal"}, {"divisor": "n+1"}])
def test_unknown_choices_are_named(bad):
    with pytest.raises(UserError, match=f"The {next(iter(bad))} cannot be"):
        generate(**bad)
