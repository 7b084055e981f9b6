import json
from pathlib import Path

import pytest

from eigenpaper import Problem, check

FOLDER = Path(__file__).parents[1] / "cases"
# These files name each status exactly, and list the parts that are wrong and also for review.
EXACT = ("styles", "variations")
LOOSE = {"carried": {"carried", "correct"}, "wrong": {"wrong", "partial"}}


def cases_in(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


CASES = [
    pytest.param(case, path.stem, id=f"{path.stem}-{number}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, case in enumerate(cases_in(path), 1)
]


@pytest.mark.parametrize(("case", "source"), CASES)
def test_case(case, source):
    verdicts = check(Problem(**case["problem"]), case["answers"])
    for part, outcome in case["expect"].items():
        verdict = verdicts[part]
        if outcome == "fair":
            assert verdict.full or verdict.review
        elif outcome == "not credited":
            assert not verdict.full
        elif outcome == "unreadable":
            assert verdict.status == ("unreadable" if case["answers"][part].strip() else "blank")
        elif source in EXACT:
            assert (verdict.status, verdict.review) == (outcome, part in case.get("review", ()))
        elif case.get("form") == "false credit":
            assert not verdict.full
        else:
            assert verdict.status in LOOSE.get(outcome, {outcome})
        assert verdict.review or verdict.status != "unreadable"
        assert not (verdict.review and verdict.full)
        assert "mistake" not in case or case["mistake"] in verdict.mistakes


@pytest.mark.parametrize(("file", "share"), [("misread.jsonl", 0.8), ("blind.jsonl", 0.93)])
def test_most_doubtful_right_answers_get_full_marks(file, share):
    fair = [case for case in cases_in(FOLDER / file) if "fair" in case["expect"].values()]
    verdicts = [v for c in fair for v in check(Problem(**c["problem"]), c["answers"]).values()]
    assert sum(verdict.full for verdict in verdicts) >= share * len(verdicts)


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("means", "the maximums are 65, 65"),
        ("means", "65, 65 backwards"),
        ("covariance", "the correlation matrix is [5 4; 4 5]"),
        ("explained", "90% of the info disappears"),
        ("explained", "90% of the variance is lost if we keep PC1"),
    ],
)
def test_the_right_figure_under_a_word_that_may_change_its_sense_goes_to_review(part, text):
    problem = Problem(data=[[68, 68], [66, 64], [64, 66], [62, 62]])
    verdict = check(problem, {part: text})[part]
    assert (verdict.status, verdict.review) == ("unreadable", True)


def test_the_covariances_of_standardised_data_may_be_called_correlations():
    problem = Problem(data=[[68, 68], [66, 64], [64, 66], [62, 62]], standardize=True)
    answers = {"covariance": "the correlation matrix is [1 0.8; 0.8 1]"}
    assert check(problem, answers)["covariance"].status == "correct"


def test_a_slip_that_needs_no_work_is_reviewed_only_if_a_mark_rests_on_it():
    problem = Problem(matrix=[[6, 2], [2, 3]])
    assert not check(problem, {"eigenvalues": "6, 3"})["eigenvalues"].review
    assert check(problem, {"eigenvalues": "6, 3", "explained": "2/3"})["eigenvalues"].review
