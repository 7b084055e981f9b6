from click.testing import CliRunner

from eigenpaper.cli import main
from eigenpaper.paper import key_text
from eigenpaper.practice.course import Course
from eigenpaper.question_bank import load_bank


def practise(*lines, topic="pca"):
    arguments = ["practice", "--topic", topic, "--seed", "2"]
    return CliRunner().invoke(main, arguments, input="".join(f"{line}\n" for line in lines))


def test_a_session_is_hinted_marked_shown_and_tallied():
    first = key_text(Course(2, ("pca",)).question(load_bank(), 1).parts[0])
    result = practise("", "1, 2", *["hint"] * 4, first, "show", "next", "quit")
    expected = ["Not yet", "= ?", "no more hints", "Correct", "Answer:", "Question 2", "1 of 2"]
    places = [result.output.index(text) for text in expected]
    assert places == sorted(places)
    assert result.exit_code == 0


def test_the_end_of_input_is_a_goodbye_and_gives_nothing_away():
    result = practise()
    assert (result.exit_code, "Answer:" in result.output) == (0, False)
    assert result.output.endswith("0 of 0.\n")


def test_an_unknown_topic_is_one_sentence():
    result = practise(topic="eigenvalue")
    assert result.exit_code == 1
    assert result.output.startswith('Error: The bank has no topic "eigenvalue"')


def test_a_level_with_no_question_in_the_topic_says_so(tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[question]]\nid = "mine"\ntopic = "mine"\nlevel = "easy"\ndraw = { given = "matrix" }\n'
        'text = "C is {{ covariance }}."\nparts = [{ ask = "eigenvalues", marks = 2 }]\n'
    )
    for level, says_so in (("hard", True), ("easy", False)):
        arguments = ["practice", "--bank", str(tmp_path), "--topic=mine", f"--level={level}"]
        output = CliRunner().invoke(main, arguments, input="").output
        assert "C is" in output
        assert ("no question at the level" in output) == says_so
