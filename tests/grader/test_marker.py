import numpy as np
import pytest

from eigenpaper import Problem, UserError, check, generate
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer
from eigenpaper.notation.writers.latex import Latex
from eigenpaper.notation.writers.plain import plain
from eigenpaper.notation.writers.terminal import terminal
from eigenpaper.pca import FLOATING
from eigenpaper.pca.mistakes import MISTAKES, mistaken_values

PARTS = ("means", "covariance", "charpoly", "eigenvalues", "pc1", "scores", "explained")
TABLE = Problem(data=[[56, 52], [62, 54], [62, 55], [64, 60], [66, 54]], divisor="n-1")
DRAWS = [(size, divisor, seed) for size in (2, 3) for divisor in ("n", "n-1") for seed in range(3)]


def statuses(problem, **answers):
    return [verdict.status for verdict in check(problem, answers).values()]


def typed(part, value):
    if part == "charpoly":
        return " + ".join(f"({c})x^{n}" for n, c in enumerate(value[::-1]))
    return str(value.tolist())


@pytest.mark.parametrize(("size", "divisor", "seed"), DRAWS)
@pytest.mark.parametrize("level", ["medium", "awkward"])
def test_a_key_is_right_and_so_is_its_negative_but_not_one_flipped_entry(
    size, divisor, seed, level
):
    if level == "awkward":
        problem = Problem(np.random.default_rng(seed).integers(1, 30, (5, size)), divisor=divisor)
    else:
        problem = generate(size=size, divisor=divisor, level=level, seed=seed)
    chain = problem.chain(EXACT if size == 2 or level == "medium" else FLOATING)

    def printed(part, value):
        node = answer(part, value)
        texts = (plain(node), Latex()(node), "\n".join(terminal(node).lines))
        return {check(problem, {part: text})[part].status for text in texts}

    for part in (*PARTS, "centred", "eigenvalue2", "eigenvector2", "pc2", "scores2"):
        assert printed(part, chain[part]) == {"correct"}, part
    for part in ("pc1", "eigenvector2", "scores"):
        flipped = chain[part].copy()
        flipped[np.flatnonzero(flipped)[0]] *= -1
        assert printed(part, -chain[part]) == {"correct"}, part
        assert printed(part, flipped) == {"wrong"}, part


@pytest.mark.parametrize(("size", "divisor", "seed"), DRAWS)
@pytest.mark.parametrize("places", [2, 3])
def test_a_slip_is_charged_once_in_work_from_rounded_values(size, divisor, seed, places):
    problem = generate(size=size, divisor=divisor, level="medium", seed=seed)
    chain, answers = problem.chain(), {}
    for part in PARTS:
        value = np.round(chain[part], places)
        if part == "covariance":
            value[0, 0] += 1
        answers[part], chain = typed(part, value), chain.having({part: value})
    lost = [part for part, verdict in check(problem, answers).items() if not verdict.full]
    assert lost == ["covariance"]


@pytest.mark.parametrize("part", PARTS)
def test_each_known_mistake_loses_marks_and_is_named(part):
    chain = TABLE.chain()
    values = dict(mistaken_values(chain, part))
    assert values
    for value in values.values():
        verdict = check(TABLE, {part: typed(part, np.round(value, 4))})[part]
        assert not verdict.full
        assert np.shape(value) != np.shape(chain[part]) or verdict.mistakes[0] in MISTAKES


def test_two_mistakes_are_named_and_carried():
    verdicts = check(TABLE, {"covariance": "56 -24; -24 36", "eigenvalues": "72, 20"})
    assert set(verdicts["covariance"].mistakes) == {"not-divided", "covariance-sign"}
    assert verdicts["eigenvalues"].status == "carried"


def test_two_mistakes_are_named_in_one_number():
    found = check(TABLE, {"eigenvalue1": "20"})["eigenvalue1"].mistakes
    assert set(found) == {"not-divided", "smallest-first"}


def test_a_mistaken_step_is_charged_once_though_two_parts_rest_on_it():
    raw = np.array(TABLE.data)
    pc1 = np.linalg.eigh(raw.T @ raw)[1][:, -1]
    scores = typed("scores", (raw @ pc1).round(2))
    covariance = typed("covariance", raw.T @ raw / 4)
    assert statuses(TABLE, covariance=covariance, scores=scores) == ["wrong", "carried"]
    assert statuses(TABLE, covariance="14 6; 6 9", scores=scores) == ["correct", "wrong"]


@pytest.mark.parametrize(("divisor", "id_"), [(1, "standardised-sums"), (5, "divisor-changed")])
def test_a_mistake_in_the_divisor_after_standardising(divisor, id_):
    matrix = np.corrcoef(np.transpose(TABLE.data)) * 4 / divisor
    problem = Problem(TABLE.data, divisor="n-1", standardize=True)
    assert check(problem, {"covariance": matrix.round(3)})["covariance"].mistakes == (id_,)


def test_scores_are_carried_from_the_value_that_a_mistaken_vector_rounds_from():
    found = statuses(TABLE, pc1="0.23, 0.15", scores="-1.846, -0.154, 0, 1.231, 0.769")
    assert found == ["partial", "carried"]


def test_work_from_an_invented_matrix_is_told_so_and_reviewed():
    verdict = check(TABLE, {"covariance": "2 1; 1 2", "eigenvalues": "3, 1"})["eigenvalues"]
    assert (verdict.status, verdict.mistakes, verdict.review) == ("wrong", ("unearned",), True)


def test_a_double_root_is_carried():
    problem = Problem(matrix=[["7/3", 1], [1, "7/3"]])
    assert statuses(problem, charpoly="(x-7/3)^2", eigenvalues="7/3, 7/3") == ["wrong", "carried"]


def test_scores_follow_any_component_of_a_repeated_eigenvalue():
    circle = Problem(data=[[5, 0], [0, 5], [-5, 0], [0, -5]])
    assert statuses(circle, scores="3, 4, -3, -4") == ["correct"]
    assert statuses(circle, pc1="(0.8, 0.6)", scores="3, 4, -3, -4") == ["correct", "wrong"]
    assert statuses(circle, scores="3, 3, -3, -3") == ["wrong"]


def test_the_wrong_length_earns_half():
    verdict = check(TABLE, {"pc1": "(3, 2)"})["pc1"]
    assert (verdict.status, verdict.marks(2), verdict.marks(1.5)) == ("partial", 1, 0.5)


def test_a_near_miss_is_told_so_and_reviewed():
    verdict = check(TABLE, {"explained": "0.785"})["explained"]
    assert (verdict.status, verdict.mistakes, verdict.review) == ("wrong", ("near-miss",), True)


def test_scientific_notation_needs_four_figures():
    problem = Problem(matrix=[[1234.56, 0], [0, 2]])
    found = [statuses(problem, eigenvalues=f"{x}, 2")[0] for x in ("1.235e3", "1.236e3", "1.2e3")]
    assert found == ["correct", "wrong", "wrong"]


def test_a_decimal_may_round_from_the_true_vector_and_from_the_students_own():
    problem = Problem(data=[[53, 61], [39, 63], [29, 53], [43, 51]])
    answers = {"covariance": "74 18; 18 27", "pc1": "0.95, 0.32"}
    found = statuses(problem, **answers, scores="12.65, 0.03, -12.65, -0.03")
    assert found == ["wrong", "correct", "carried"]


def test_small_values_need_two_figures():
    problem = Problem(matrix=[[0.034, 0], [0, 0.012]])
    assert statuses(problem, eigenvalues="0.034, 0.012") == ["correct"]
    assert check(problem, {"eigenvalues": ".03, .01"})["eigenvalues"].mistakes == (
        "too-few-places",
    )


@pytest.mark.parametrize("part", ["means", "scores", "pc3", "pc0", "colour", "count"])
def test_a_part_that_the_problem_lacks_is_an_error(part):
    with pytest.raises(UserError, match=part):
        check(Problem(matrix=[[5, 4], [4, 5]]), {part: "1"})


@pytest.mark.parametrize("vector", ["(6, 5)", "(10, 6)"])
def test_a_vector_from_either_row_with_ones_own_eigenvalue_is_carried(vector):
    assert statuses(TABLE, eigenvalues="19, 5", eigenvector1=vector) == ["wrong", "carried"]
    assert statuses(TABLE, eigenvalues="18, 5", eigenvector1=vector) == ["correct", "wrong"]


def test_a_vector_of_three_entries_is_carried_from_two_rows():
    problem = Problem(matrix=[[4, 1, 0], [1, 3, 1], [0, 1, 4]])  # λ = 5, 4, 2
    assert statuses(problem, eigenvalues="6, 4, 2", eigenvector1="1, 2, 5") == ["wrong", "carried"]


def test_nothing_is_carried_from_a_guessed_diagonal_direction():
    verdicts = check(TABLE, {"pc1": "0.71, 0.71", "scores": "-6.36, -0.71, 0, 4.95, 2.12"})
    assert (verdicts["scores"].status, verdicts["scores"].review) == ("wrong", True)


def test_later_work_is_carried_from_a_guess_that_it_confirms():
    answers = {"covariance": "I got 14 7; 7 9", "eigenvalues": "18.93, 4.07"}
    assert statuses(TABLE, **answers) == ["unreadable", "carried"]


@pytest.mark.parametrize(
    ("part", "text", "said", "unsaid"),
    [
        ("charpoly", "x² - 23x + 91", "constant term", "entry"),
        ("charpoly", "x² - 24x + 90", "term in λ.", "entry"),
        ("pc1", "(3, 2)/√5", "length is not 1", "as you found it"),
        ("explained", "PC1, 2 d.p.", "not clear", "in figures"),
    ],
)
def test_feedback_says_only_what_is_so(part, text, said, unsaid):
    feedback = check(TABLE, {part: text})[part].feedback
    assert said in feedback
    assert unsaid not in feedback


def test_no_mistake_is_found_in_a_step_that_the_question_lacks():
    told = TABLE.chain().starting_from(["means", "pc1"])
    assert "correlation" not in dict(mistaken_values(told, "scores"))
    assert "regression-line" not in dict(mistaken_values(TABLE.chain(), "eigenvector1"))
