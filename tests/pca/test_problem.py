from decimal import Decimal
from fractions import Fraction
from itertools import repeat

import numpy as np
import pytest

from eigenpaper import Problem, UserError

ROWS = [[1, 0.1], [2, 5], [4, 3]]


@pytest.mark.parametrize(
    "data",
    [
        np.array(ROWS),
        np.array(ROWS, dtype=np.float32),
        [[" 1 ", ".1"], [Decimal(2), np.int8(5)], ["8/2", Fraction(3)]],
        (iter(row) for row in ROWS),
    ],
)
def test_any_kind_of_table_gives_the_same_problem(data):
    assert Problem(data) == Problem(ROWS)


def test_a_data_frame_names_the_variables():
    frame = pytest.importorskip("pandas").DataFrame(ROWS, columns=["Maths", "Art"])
    assert (Problem(frame), Problem(frame).variables) == (Problem(ROWS), ("Maths", "Art"))
    with pytest.raises(UserError, match='Row 2, column "Art"'):
        Problem(frame.replace(5, np.nan))


def test_fractions_stay_exact():
    assert Problem(matrix=[["8/3", "−1/2"], [-0.5, 1]]).matrix[0] == (Fraction(8, 3), -0.5)


@pytest.mark.parametrize(
    "cell",
    [np.nan, np.inf, "nan", True, np.True_, None, "", "ten", "1/0", 2j, "1e999999", 10**5000, [1]],
    ids=lambda cell: type(cell).__name__,
)
def test_a_bad_cell_is_named(cell):
    with pytest.raises(UserError, match="Row 2, column 1"):
        Problem([[1, 2], [cell, 3]])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either"),
        ({"data": ROWS, "matrix": ROWS}, "not both"),
        ({"data": "5 4; 4 5"}, "list of rows"),
        ({"data": [1, 2, 3]}, "list of rows"),
        ({"data": {"x": [1, 2], "y": [3, 4]}}, "list of rows"),
        ({"data": []}, "two rows"),
        ({"data": [[1, 2], [3]]}, "Row 2 has 1"),
        ({"data": [[1, 2], [1, 2]]}, "no variance"),
        ({"data": [[1, 2], [3, 2]], "standardize": True}, "Column 2 is 2 in every row"),
        ({"data": ROWS, "standardize": "no"}, "True or False"),
        ({"data": ROWS, "divisor": "N"}, "divisor"),
        ({"data": ROWS, "labels": "ab"}, "2 labels for 3 rows"),
        ({"data": [repeat(1)]}, "limit of 500 columns"),
        ({"data": np.broadcast_to(1.0, (10**6, 400))}, "5,000,000 numbers"),
        ({"matrix": ROWS}, "square"),
        ({"matrix": [[1, 2], [3, 4]]}, "not symmetric"),
        ({"matrix": [[0, 0], [0, 0]]}, "no variance"),
        ({"matrix": [[1, 0], [0, 0]], "standardize": True}, "row 2, column 2"),
    ],
)
def test_what_cannot_be_solved_is_refused(arguments, cause):
    with pytest.raises(UserError, match=cause):
        Problem(**arguments)


def test_a_standardised_matrix_is_its_correlation_matrix():
    chain = Problem(matrix=[[4, 3], [3, 9]], standardize=True).chain()
    assert chain["covariance"].tolist() == [[1, 0.5], [0.5, 1]]


def test_a_students_matrix_is_followed_even_where_the_svd_is_used():
    chain = Problem([[1e9, 1], [0, 3], [5e8, 2.5]]).chain()
    assert chain.having({"covariance": np.diag([2.0, 7.0])})["eigenvalues"].tolist() == [7, 2]
