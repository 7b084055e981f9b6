import random
import re
from collections import defaultdict
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from click.testing import CliRunner

from eigenpaper import Problem, solve
from eigenpaper.classroom.bank_check import unfairness
from eigenpaper.cli import main
from eigenpaper.documents.solution import marking_schemes
from eigenpaper.generator.clean_rectangles import rectangles
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.papers.choosing import choose
from eigenpaper.generator.papers.drawing import Position, QuestionSource
from eigenpaper.generator.papers.wishes import Wishes
from eigenpaper.generator.papers.work import steps_by_part
from eigenpaper.notation.blocks import Item, Paragraph, as_text
from eigenpaper.pca import FLOATING
from eigenpaper.pca.quantities import split
from eigenpaper.practice.decomposing import decompose
from eigenpaper.question_bank import load_bank, load_blueprint
from eigenpaper.wording.words import Words

BANK = load_bank()


def sets_of(id, seed, number=6):
    source = QuestionSource(BANK, BANK.entry(id), random.Random(seed))
    return [source.draw(Position(1), set(), count()) for _ in range(number)]


def test_no_bundled_question_is_unfair():
    assert [note for id in BANK.questions for note in unfairness(BANK, id)] == []


def test_bank_check_notes_what_is_unfair_and_still_passes(tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[question]]\nid = "cubic"\ndraw = { given = "matrix", size = 3 }\n'
        'text = "A table of {{ count }} rows has {{ covariance }}."\n'
        'parts = [{ ask = "charpoly", marks = 2 }, { ask = "eigenvalues" }]\n',
        encoding="utf-8",
    )
    result = CliRunner().invoke(main, ["bank", "check", str(tmp_path), "--draws", "1"])
    assert result.exit_code == 0
    assert "part 2 earns 1, but its work is worth 2" in result.output
    assert 'counts "rows"' in result.output


@pytest.mark.parametrize(
    ("parts", "note"),
    [
        ('{ ask = "charpoly", marks = 3 }', "part 1 earns 3, but its work is worth 1"),
        (
            '{ ask = "length" }, { ask = "unit_vector" }',
            "it earns 2 in all, but its work is worth 1",
        ),
        (
            '{ ask = "eigenvalues", marks = 3 }, { ask = "pc1", marks = 3, alternative = true }',
            "parts 1 and 2 are alternatives, but their work is unequal",
        ),
    ],
)
def test_marks_that_do_not_follow_the_work_are_noted(tmp_path, parts, note):
    (tmp_path / "mine.toml").write_text(
        f'[[question]]\nid = "q"\ndraw = {{ given = "matrix" }}\nparts = [{parts}]',
        encoding="utf-8",
    )
    assert note in " ".join(unfairness(load_bank([tmp_path]), "q"))


def worked_parts():
    for entry in BANK.on(()):
        question = draw_question(BANK, entry.id, random.Random(0))
        steps = steps_by_part(question)
        yield from (
            (entry, question, p, steps[p.label]) for p in question.parts if p.label in steps
        )


def test_the_same_work_earns_the_same_marks_throughout_the_bank():
    earned = defaultdict(set)
    for entry, _, part, steps in worked_parts():
        families = tuple(split(step)[0] for step in steps)
        earned[families, entry.draw.size > 2, entry.draw.spectrum].add(part.marks)
    assert {work: marks for work, marks in earned.items() if len(marks) > 1} == {}


def test_a_solution_splits_the_marks_of_every_part_worth_two_or_more():
    for entry, question, part, _ in worked_parts():
        if part.marks >= 2:
            scheme = marking_schemes(question, Words())[part.label]
            assert sum(isinstance(line, Item) for line in scheme) > 1, entry.id


def test_loadings_earn_their_marks_once():
    question = draw_question(BANK, "loadings-and-meaning", random.Random(0))
    assert steps_by_part(question)["Q1(a)"] == ["eigenvector1", "loadings1"]


@pytest.mark.parametrize("id", ["which-matrix-from-eigenpairs", "characteristic-equation"])
def test_a_vote_among_the_options_does_not_give_the_key(id):
    for question in sets_of(id, 0, number=20):
        (part,) = question.parts
        entries = [re.findall(r"[−+]? ?\d+", as_text(option.text["en"])) for option in part.options]
        votes = [
            sum(
                mine == theirs for other in entries for mine, theirs in zip(own, other, strict=True)
            )
            for own in entries
        ]
        assert votes.pop(part.right_places[0]) <= max(votes)


def test_every_option_for_a_correlation_could_be_one():
    for question in sets_of("correlation-from-matrix", 0, number=30):
        options = (as_text(option.text["en"]) for option in question.parts[0].options)
        assert all(abs(float(option.replace("−", "-"))) <= 1 for option in options)


def test_no_option_has_a_negative_singular_value():
    for question in sets_of("which-singular-values", 0, number=30):
        assert not any("−" in as_text(option.text["en"]) for option in question.parts[0].options)


def test_observations_are_not_named_as_options_are():
    assert draw_question(BANK, "means-of-table", random.Random(0)).labels[:4] == tuple("PQRS")
    assert draw_question(BANK, "scores-of-table", random.Random(0)).labels[:4] == tuple("ABCD")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "id",
    [
        "case-mango-grading",
        "no-direction-beats-pc1",
        "variance-between-components",
        "rebuild-a-point",
    ],
)
def test_sixty_sets_are_all_fair(id, seed):
    source = QuestionSource(BANK, BANK.entry(id), random.Random(seed))
    questions = [source.draw(Position(1), set(), count()) for _ in range(60)]
    assert [flaw for question in questions for flaw in source.flaws(question)] == []


def test_a_retired_question_is_set_only_by_name(tmp_path):
    retired = [entry.id for entry in BANK.questions.values() if entry.retired]
    path = tmp_path / "mine.toml"
    slot = f'{{ ids = ["{retired[0]}"] }}'
    path.write_text(f'title = "T"\n[[section]]\nquestions = [{slot}]', encoding="utf-8")
    pool = Wishes().pool(BANK, load_blueprint(path))
    assert [entry.id for entry in pool if entry.retired] == retired[:1]


@pytest.mark.parametrize("seed", range(4))
def test_every_set_rebuilds_its_point_in_short_decimals(seed):
    for question in sets_of("rebuild-a-point", seed):
        point = question.chain(EXACT)["point_rebuilt"]
        assert all(100 % Fraction(str(entry)).denominator == 0 for entry in point)


@pytest.mark.parametrize("seed", range(4))
def test_a_table_is_as_correlated_as_its_story_says(seed):
    for question in sets_of("correlation-and-its-meaning", seed) + sets_of("case-one-score", seed):
        if "library" not in str(question.text["en"]):
            assert abs(question.chain(FLOATING)["correlation"]) >= 0.4


def test_a_determinant_among_options_is_never_the_largest_eigenvalue():
    for question in sets_of("determinant-2", 0, number=30):
        assert np.linalg.eigvalsh(question.givens["covariance"])[0] > 1.5


@pytest.mark.parametrize(
    ("id", "divides"),
    [("means-of-table", False), ("scores-of-table", False), ("variance-of-scores", True)],
)
def test_the_divisor_is_printed_only_where_something_is_divided_by_it(id, divides):
    blocks = draw_question(BANK, id, random.Random(0)).text["en"]
    said = [as_text(block.spans) for block in blocks if isinstance(block, Paragraph)]
    assert any("divide by" in sentence for sentence in said) == divides


def test_two_points_have_no_elbow():
    assert "elbow" not in str(solve(Problem(matrix=[[5, 4], [4, 5]])))
    assert "elbow" in str(solve(Problem(matrix=np.diag([9, 2, 1]))))


@pytest.mark.parametrize(
    ("id", "letters"),
    [
        ("no-direction-beats-pc1", [(), ("a",), ("a", "b")]),  # (a) prints a direction
        ("case-weather-station", [(), (), (), ()]),
        ("check-an-eigenvector", [(), ("a",)]),
        ("zero-eigenvalue", [(), ("a",)]),
    ],
)
def test_parts_record_what_they_rest_on(id, letters):
    assert [part.rests_on for part in draw_question(BANK, id, random.Random(0)).parts] == letters


@pytest.mark.parametrize("name", ["university", "board"])
def test_two_papers_in_a_row_share_at_most_a_fifth(name):
    def ids(seed, avoid=()):
        wishes = Wishes(None, (), (), avoid)
        outline = choose(BANK, load_blueprint(name), random.Random(seed), wishes)
        return {pick.id for place in outline for pick in place.picks}

    for seed in range(5):
        first = ids(seed)
        assert len(first & ids(seed + 100, first)) <= len(first) / 5


def test_the_empty_column_after_a_last_comma_is_no_part_of_a_matrix(tmp_path):
    (tmp_path / "matrix.csv").write_text("3,2,\n2,3,\n2,-2,\n", encoding="utf-8")
    assert decompose(str(tmp_path / "matrix.csv")).to_dict()["singular_values"] == [5, 3]


def test_a_drawn_rectangle_has_two_whole_singular_values():
    drawn = rectangles(random.Random(0))
    matrices = [next(drawn) for _ in range(60)]
    values = np.linalg.svd(matrices, compute_uv=False)
    assert np.allclose(values, values.round())
    assert values.min() > 0.5
    assert len({(matrix.T @ matrix).tobytes() for matrix in matrices}) == 60


@pytest.mark.parametrize(
    "rows",
    [
        "3 2; 2 3; 2 -2",
        "3 2 2; 2 3 -2",
        "1 2; 2 4; 3 6",
        "1 2 3; 4 5 6; 7 8 9",
        "1 0; 0 1; 0 0",
        "1.5 2; 3 4",
    ],
)
def test_solve_decomposes_a_matrix(rows):
    matrix = np.array([row.split() for row in rows.split(";")], dtype=float)
    found = decompose(rows)
    values, left, right = map(np.array, found.to_dict().values())
    assert np.allclose(left.T * values @ right, matrix)
    assert np.allclose(left @ left.T, np.eye(len(values)))
    assert np.allclose(right @ right.T, np.eye(len(values)))
    assert "Σ" in str(found)
