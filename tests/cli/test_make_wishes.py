from click.testing import CliRunner

import eigenpaper
from eigenpaper.cli import main
from eigenpaper.paper import read_paper


def make(*arguments):
    return CliRunner().invoke(
        main, ["make", "--format", "txt", "--seed", "3", *map(str, arguments)]
    )


def questions(folder):
    return read_paper(folder).sets[0].questions


def test_a_second_paper_avoids_the_first_and_what_is_not_taught(tmp_path):
    first, second, third = (tmp_path / name for name in "abc")
    make("unit-test", "--out", first)
    make("unit-test", "--out", second, "--avoid", first, "--without", "scaling,projection")
    assert {q.id for q in questions(first)}.isdisjoint(q.id for q in questions(second))
    assert {"scaling", "projection"}.isdisjoint(q.topic for q in questions(second))
    wishes = {"avoid": first, "without": ["scaling", "projection"]}
    eigenpaper.make("unit-test", out=third, seed=3, format="txt", **wishes)
    assert questions(third) == questions(second)


def test_a_question_that_must_come_again_is_named_and_has_other_numbers(tmp_path):
    make("drill", "--out", tmp_path / "a")
    output = make("drill", "--out", tmp_path / "b", "--avoid", tmp_path / "a").output
    assert "Questions 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 were set before" in output
    assert questions(tmp_path / "a")[0].givens != questions(tmp_path / "b")[0].givens


def test_a_folder_that_is_no_paper_is_refused(tmp_path):
    result = make("--out", tmp_path / "a", "--avoid", tmp_path)
    assert "has no teacher/paper.json" in result.output
    assert not (tmp_path / "a").exists()


def test_a_level_that_a_topic_lacks_is_mentioned(tmp_path):
    (tmp_path / "q.toml").write_text(
        '[[question]]\nid = "q"\ntopic = "mine"\nlevel = "easy"\n'
        'draw = { given = "matrix" }\nparts = [{ ask = "trace" }]'
    )
    own = ("drill", "--bank", tmp_path / "q.toml", "--topic", "mine", "--level")
    assert "no hard questions on mine" in make(*own, "hard", "--out", tmp_path / "a").output
    assert "bank has no" not in make(*own, "easy", "--out", tmp_path / "b").output
