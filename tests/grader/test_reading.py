import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigenpaper import Problem, check
from eigenpaper.grader import read as reader
from eigenpaper.grader.read import Expected, Guess, Sure
from eigenpaper.grader.read.vocabulary import BESIDE, WORDS
from eigenpaper.notation.parser import parse
from eigenpaper.notation.writers.mathml import mathml
from eigenpaper.pca import Kind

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
        "0.5 Maths+" * 60,
        "9," * 500_000,
        "½" * 11_000,
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.parametrize("part", ["charpoly", "eigenvalues", "pc1"])
def test_text_past_a_limit_is_unreadable(part, text):
    found = verdict(part, text)
    assert (found.status, found.review) == ("unreadable", True)


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("charpoly", "5 - λ = 0\nλ² - 10λ + 9 = 0"),
        ("charpoly", "λ³ - 9 = 0, so λ² - 10λ + 9 = 0"),
        ("pc1", "[1e99\n0.7 -0.7]"),
        ("pc1", "(1e99 × 0.7, 1)"),
    ],
)
def test_what_fuzzing_found(part, text):
    assert not verdict(part, text).full


@pytest.mark.parametrize(
    ("part", "text", "status"),
    [
        ("pc1", "(\n0.707\n,\n0.707\n)", "correct"),
        ("covariance", "[\n5\n4\n4\n5\n]", "correct"),
        ("charpoly", "𝜆\n2\n−\n10\n𝜆\n+\n9\n=\n0", "correct"),
        ("explained", "90\n%", "correct"),
        ("scores", "3\n2\n,\n\xa0\n0\n,\n\xa0\n0\n,\n\xa0\n−\n3\n2", "unreadable"),
    ],
)
def test_a_key_copied_from_a_page_is_right_unless_it_lost_a_root_or_a_bar(part, text, status):
    assert verdict(part, text).status == status


def test_names_that_the_problem_lacks_cannot_be_put_in_order():
    rows, text = [[4, 11], [8, 4], [13, 5], [7, 14]], "Physics: 8.5, Maths: 8"
    assert "order of the question" in verdict("means", text, Problem(rows)).feedback
    assert verdict("means", text, Problem(rows)).status == "unreadable"
    assert verdict("means", text, Problem(rows, variables=["Maths", "Physics"])).full
    assert verdict("means", text, Problem(rows, variables=["Physics", "Maths"])).status == "wrong"


@pytest.mark.parametrize(
    ("part", "true", "false", "conclusion"),
    [
        ("eigenvalues", "(λ - 9)(λ - 1) = 0", "(λ + 9)(λ + 1) = 0", "λ = 9, 1"),
        ("eigenvalues", "trace = 10, det = 9", "trace = 10, det = 25", "λ = 9, 1"),
        ("pc1", "x - y = 0", "x + y = 0", "v = (1, 1)/√2"),
        ("pc1", "λ = 9", "λ = 1", "v = (1, 1)/√2"),
        ("explained", "9 + 1 = 10", "9 + 1 = 11", "90%"),
    ],
)
def test_the_working_before_an_answer_must_be_true(part, true, false, conclusion):
    assert verdict(part, f"{true} so {conclusion}").status == "correct"
    found = verdict(part, f"{false} so {conclusion}")
    assert (found.status, found.review) == ("unreadable", True)
    assert "a step on the way to it is not" in found.feedback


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
    assert "@" in verdict("eigenvalues", "9 @ 1").feedback


@settings(max_examples=400)
@given(
    st.sampled_from(PARTS),
    st.sampled_from(
        [
            "",
            "",
            "Ans = ",
            "λ = ",
            "λ1 = 9, λ₂ = ",
            "C=",
            "v = ",
            "v2 = ",
            "PC1 =",
            "μ = ",
            "p(λ) = ",
        ]
    ),
    st.lists(
        st.sampled_from(
            [*"()[],; -/√%\n", "9", "1", "65", "0.9", "1.", ", ", "x", "=", "0", "^", "+"]
        )
    ).map("".join),
)
def test_the_short_way_for_bare_formulas_changes_no_mark(part, label, text):
    text = label + text
    short = verdict(part, text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "read_formula", lambda text, expected: None)
        assert verdict(part, text).full == short.full


@pytest.mark.parametrize(
    ("part", "formula"),
    [
        ("pc1", "(1/√2, 1/√2)"),
        ("scores", "(3√2, 0, 0, -3√2)"),
        ("eigenvalue1", "(10 + √64)/2"),
        ("explained", "9/10"),
        ("charpoly", "λ^2 - 10λ + 9 = 0"),
        ("covariance", "[10/2, 4; 4, √25]"),
    ],
)
def test_a_value_copied_from_our_html_keeps_its_roots_and_bars(browser, part, formula):
    page = browser.new_page()
    page.set_content(f"<p>{mathml(parse(formula))}</p>")
    copied = page.evaluate("getSelection().selectAllChildren(document.body), `${getSelection()}`")
    page.close()
    assert verdict(part, copied).status == "correct", copied


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("PC1 explains 80%", Sure),
        ("Share - 80%", Sure),
        ("PC 1 - 80%", Guess),
        ("I got 80%", Guess),
        ("eighty", Guess),
    ],
)
def test_a_reading_is_sure_only_if_nothing_was_set_aside(text, outcome):
    assert type(reader.read(text, Expected(Kind.SHARE, (), "explained", 1))) is outcome


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("explained", "all but 90%"),
        ("explained", "PC2 is about 90%"),
        ("explained", "both components explain 90%"),
        ("explained", "the smaller eigenvalue explains 90%"),
        ("eigenvalues", "the singular values are 9 and 1"),
        ("eigenvalues", "9, 1 so doubled"),
        ("eigenvalues", "9, 1 (are their square roots)"),
        ("pc1", "normal to (1, 1)/√2"),
        ("pc1", "(1, 1)/√2 rotated by 90°"),
        ("pc1", "PC2 (λ = 1): (1, 1)/√2"),
    ],
)
def test_the_right_value_said_of_something_else_is_not_credited(part, text):
    assert verdict(part, text).status == "unreadable"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("variances of x and y are 14 and 9, covariance is 6", "correct"),
        ("variances of y and x are 9 and 14, covariance is 6", "correct"),
        ("variances of y and x are 14 and 9, covariance is 6", "wrong"),
        ("var(y) = 9, variance 14, cov 6", "correct"),
        ("variance 14, var(x) = 9, cov 6", "unreadable"),
        ("|14 6; 6 9|", "correct"),
    ],
)
def test_the_cells_of_a_matrix_go_where_their_labels_put_them(text, status):
    assert verdict("covariance", text, Problem(matrix=[[14, 6], [6, 9]])).status == status


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("means", "260/4\n= 65\n260/4\n= 65"),
        ("means", "\u0131s 65, 65"),
        ("explained", "9/10x100 = 90%"),
        ("pc1", "for λ = 9, 0.71, 0.71"),
    ],
)
def test_a_right_answer_is_read_through_loose_typing(part, text):
    assert verdict(part, text).status == "correct"


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("eigenvalues", "9, 1 wibble"),
        ("eigenvalues", "wibble = 9, 1"),
        ("eigenvalues", "9, 1. Wibble, so there"),
        ("eigenvalues", "the wibble one takes 9, 1"),
        ("explained", "90% so we wibble 2"),
    ],
)
def test_no_mark_is_given_past_an_unknown_word(part, text):
    found = verdict(part, text)
    assert (found.status, found.review) == ("unreadable", True)
    assert "wibble" in found.feedback


@pytest.mark.parametrize("text", ["Wibble it, λ = 9, 1", "wibbling gives 9, 1", "wibble so 9, 1"])
def test_any_words_may_tell_how_the_answer_was_found(text):
    assert verdict("eigenvalues", text).status == "correct"


def test_a_word_is_known_only_beside_the_answers_whose_sense_it_keeps():
    assert verdict("eigenvalues", "9, 1 in descending order").status == "correct"
    assert verdict("scores", "3√2, 0, 0, -3√2 in descending order").status == "unreadable"
    assert verdict("pc1", "the major axis is (1, 1)/√2").status == "correct"
    assert verdict("pc2", "the major axis is (1, -1)/√2").status == "unreadable"


@pytest.mark.parametrize(
    ("part", "formula", "another", "value"),
    [
        ("covariance", "XᵀX/n", "C⁻¹", "[5 4; 4 5]"),
        ("explained", "λ1/(λ1 + λ2)", "λ1/λ2", "90%"),
        ("explained", "λ1/Σλ", "λ2/Σλ", "90%"),
        ("charpoly", "det(C - λI)", "det(C + λI)", "λ² - 10λ + 9"),
    ],
)
def test_only_its_own_formula_may_name_a_value(part, formula, another, value):
    assert verdict(part, f"{formula} = {value}").status == "correct"
    assert verdict(part, f"{another} = {value}").status == "unreadable"


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("pc1", "0.707 Maths - 0.707 Physics"),
        ("charpoly", "λ² - 10λ + 9 = 0 where this is wrong"),
        ("eigenvector1", "for 1, v = (1, 1)"),
    ],
)
def test_another_sense_of_a_text_drops_nothing_that_matters(part, text):
    problem = Problem(data=CHAPTER.data, variables=["Maths", "Physics"])
    assert not verdict(part, text, problem).full


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("means", "65...65"),
        ("eigenvalues", "9....1"),
        ("eigenvalues", "Ans.9,1"),
        ("means", "x is.65 and y is.65"),
    ],
)
def test_dots_that_are_no_decimal_point_only_part_the_text(part, text):
    assert verdict(part, text).status == "correct"


def test_a_number_said_with_point_is_one_decimal():
    problem = Problem(matrix=[[14, 6], [6, 9]])
    assert verdict("explained", "78 point 26 percent", problem).status == "correct"


def test_a_name_that_ends_in_a_number_leaves_the_bracket_around_it():
    problem = Problem(data=CHAPTER.data, variables=["Test 1", "Test 2"])
    assert verdict("means", "mean(Test 1) = 65, mean(Test 2) = 65", problem).status == "correct"
    assert verdict("pc2", "0.71 -0.71 (perpendicular to pc1)").status == "correct"


def test_the_vocabulary_knows_no_word_that_it_denies():
    known = WORDS["plain"] | WORDS["harmless"] | WORDS["leading"] | WORDS["remarking"]
    assert WORDS["denials"] & known.union(*BESIDE.values()) == set()


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("explained", "9/9+1"),
        ("explained", "9 by 9 plus 1"),
        ("eigenvalues", "10 ± sqrt(64)/2"),
        ("eigenvalues", "λ1 = 10+8/2, λ2 = 10-8/2"),
        ("means", "68+66+64+62/4, 68+64+66+62/4"),
        ("pc1", "i + j/√2"),
        ("pc1", "1, 1/√2"),
        ("pc1", "1, 1/root 2"),
        ("pc1", "(1, 1)/2^1/2"),
        ("scores", "3+3/√2, 0, 0, -3-3/√2"),
    ],
)
def test_a_division_that_may_lack_its_brackets_goes_to_review(part, text):
    found = verdict(part, text)
    assert (found.status, found.review) == ("unreadable", True)


@pytest.mark.parametrize(
    ("part", "text", "status"),
    [
        ("explained", "1 - 1/10", "correct"),
        ("explained", "9/(9+2)", "wrong"),
        ("eigenvalues", "(10 ± √36)/2", "wrong"),
        ("charpoly", "λ² - 10λ + 9/2 = 0", "wrong"),
        ("pc1", "2i/√5 + j/√5", "wrong"),
    ],
)
def test_a_division_whose_reach_is_clear_is_marked(part, text, status):
    found = verdict(part, text)
    assert (found.status, found.review) == (status, False)


def test_a_dash_between_two_values_is_no_sure_minus():
    assert verdict("eigenvalues", "9 - 1 1").status == "unreadable"


def test_the_factor_x_minus_2_does_not_mean_twice():
    problem = Problem(matrix=[[6, 2], [2, 3]])
    assert verdict("charpoly", "p(x) = (x-7)(x-2)", problem).status == "correct"
    assert verdict("eigenvalues", "(x-7)(x-2) = 0 so x = 7, 2", problem).status == "correct"


@pytest.mark.parametrize("text", ["9 > 1 > 0", "1 < 9 < 12", "9, 1, smallest 0"])
def test_a_ranked_value_after_the_answer_must_be_one_of_its_entries(text):
    found = verdict("eigenvalues", text)
    assert (found.status, found.review) == ("unreadable", True)
