import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigenpaper import Problem, check
from eigenpaper.grader import reading

CHAPTER = Problem(data=[[68, 68], [66, 64], [64, 66], [62, 62]])
PARTS = ("means", "covariance", "charpoly", "eigenvalues", "eigenvector1", "pc1", "explained")
PIECES = [
    *"()[]{}|,;:=±√^/*%-+.\n\\_'°λxij019 ²₁½",
    *(" or ", " so ", "twice", "1e99", "^64", "nan", "det", "\\frac", "unit", " is ", "=>"),
]


def verdict(part, text, problem=CHAPTER):
    return check(problem, {part: text})[part]


@settings(max_examples=400)
@given(st.sampled_from(PARTS), st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gets_a_verdict_with_a_reason(part, text):
    assert verdict(part, text).feedback


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "1e999999",
        "(x+1)^9999",
        "(" * 5000 + "9" + ")" * 5000,
        "±1" * 200,
        "9," * 500_000,
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.parametrize("part", ["charpoly", "eigenvalues", "pc1"])
def test_text_past_a_limit_is_unreadable(part, text):
    found = verdict(part, text)
    assert (found.status, found.review) == ("unreadable", True)


def test_150_scores_at_eight_places_are_within_the_limits():
    problem = Problem(data=[[n % 13, n * n % 17 + n % 13] for n in range(150)])
    scores = problem.chain()["scores"]
    for text in (str(scores), ", ".join(f"z{n} = {z:.8f}" for n, z in enumerate(scores, 1))):
        assert verdict("scores", text, problem).status == "correct"


@pytest.mark.parametrize(
    ("part", "text", "read_as"),
    [
        ("covariance", "5 4 4 5", "[5, 4; 4, 5]"),
        ("means", "y = 2, x = 1", "(1, 2)"),
        ("pc1", "-(1,1)/sqrt2", "−(1, 1)/√2 ≈ (−0.70711, −0.70711)"),
        ("charpoly", "lamda2-10 lamda+9=0", "λ² − 10λ + 9 = 0"),
        ("explained", "nine by ten", "9/10"),
    ],
)
def test_the_reading_is_echoed(part, text, read_as):
    assert verdict(part, text).read_as == read_as


def test_an_unreadable_answer_says_where_reading_stopped():
    assert "banana" in verdict("eigenvalues", "9 banana 1").feedback
    assert "@" in verdict("eigenvalues", "9 @ 1").feedback


@settings(max_examples=400)
@given(
    st.sampled_from(PARTS),
    st.lists(st.sampled_from([*"()[],; -/√%\n", "9", "1", "65", "0.9", "1.", ", "])).map("".join),
)
def test_the_short_way_for_bare_formulas_changes_no_mark(part, text):
    short = verdict(part, text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "_formula", lambda text, tokens, expected: None)
        assert verdict(part, text).full == short.full
