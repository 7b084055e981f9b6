from msgspec.structs import replace

from eigenpaper.classroom.making import Order, draw
from eigenpaper.files import save
from eigenpaper.paper import name_options, paper_file, read_paper


def test_a_record_is_read_again_only_once_it_has_changed(tmp_path):
    paper = draw(Order(blueprint="homework", seed=1))
    save(paper_file(tmp_path), paper.to_json())
    assert read_paper(tmp_path) is read_paper(tmp_path)
    save(paper_file(tmp_path), replace(paper, seed=2).to_json())
    assert read_paper(tmp_path).seed == 2


def test_sets_share_their_wording_but_no_dictionary(tmp_path):
    save(paper_file(tmp_path), draw(Order(blueprint="drill", sets=2, seed=1)).to_json())
    one, other = (set_.questions[0].parts[0] for set_ in read_paper(tmp_path).sets)
    assert one.text["en"] is other.text["en"]
    one.text.clear()
    assert other.text


def test_options_are_lettered_by_their_places():
    (set_,) = draw(Order(blueprint="unit-test", seed=1)).sets
    part = next(part for _, part in set_.parts() if part.is_mcq)
    assert part.option_letters == ("A", "B", "C", "D")
    assert part.option_labels == ("(A)", "(B)", "(C)", "(D)")
    assert name_options([0, 2]) == "(A), (C)"
