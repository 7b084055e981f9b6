"""Word and LaTeX files, opened by the programs that people use."""

import shutil
import subprocess
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from eigenpaper.cli import main
from eigenpaper.notation.blocks import Booklet, Document, Paragraph, Table
from eigenpaper.notation.tree import Number, Quotient, Text
from eigenpaper.templates import write
from tests.templates.samples import AWKWARD, SCATTER, awkward, everything, hindi


def run(program, *arguments, folder):
    if not (path := shutil.which(program)):
        pytest.skip(f"needs {program}")
    done = subprocess.run(
        [path, *map(str, arguments)], cwd=folder, capture_output=True, timeout=300
    )
    output = done.stdout.decode(errors="replace")
    assert done.returncode == 0, output[-2000:]
    return output


def text(path):
    return " ".join(page.extract_text() for page in PdfReader(path).pages)


def compiled(engine, source, folder):
    run(engine, "-interaction=nonstopmode", "-halt-on-error", source, folder=folder)
    return (folder / f"{source.stem}.log").read_text(encoding="utf-8", errors="replace")


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board") / "paper"
    arguments = ["make", "board", "--seed", "1", "--format", "docx,tex", "--out", str(folder)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    return folder


def files(board, format):
    return [*board.glob(f"students/*.{format}"), *board.glob(f"teacher/solution*.{format}")]


def test_word_has_styles_tables_equations_and_described_figures():
    opened = docx.Document(BytesIO(write(everything(), "docx")))
    styles = {paragraph.style.name for paragraph in opened.paragraphs}
    assert {"Title", "Heading 1", "Question", "Formula", "Marks"} <= styles
    assert opened.tables[0].cell(1, 1).text == "68"
    assert opened.element.xpath("//m:oMathPara//m:f/m:den/m:rad")
    assert SCATTER.alt in opened.element.xpath("//wp:docPr/@descr")


def test_word_marks_hindi_as_a_complex_script():
    body = docx.Document(BytesIO(write(hindi(), "docx"))).element
    assert "मुख्य घटक विश्लेषण" in body.xpath("//w:r[w:rPr[w:cs][w:lang/@w:bidi='hi-IN']]/w:t/text()")


def word_file(block):
    return BytesIO(write(Document("Test", "en", (Booklet((block,)),)), "docx"))


def test_word_marks_hindi_inside_an_equation_too():
    body = docx.Document(word_file(Paragraph((Quotient(Text("कुल sum"), Number("2")),)))).element
    assert body.xpath("//m:r[w:rPr[w:cs][w:lang/@w:bidi='hi-IN']]/m:t/text()") == ["कुल"]


def test_word_centres_an_equation_that_is_alone_in_a_cell():
    table = Table(header=(("x",), ("y",)), rows=(((Number("4"),), ("about ", Number("5"))),))
    body = docx.Document(word_file(table)).element
    assert body.xpath("//w:tc//m:oMathPara[.//m:jc/@m:val='center']//m:t/text()") == ["4"]


def test_a_word_file_does_not_depend_on_the_system(monkeypatch):
    here = word_file(Paragraph(("Words",)))
    monkeypatch.setattr("zipfile.sys.platform", "win32")
    assert word_file(Paragraph(("Words",))).getvalue() == here.getvalue()
    assert {entry.create_system for entry in ZipFile(here).infolist()} == {0}


def test_the_board_paper_and_its_solutions_convert_through_libreoffice(board, tmp_path):
    paper, solution = files(board, "docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", paper, solution, folder=tmp_path)
    for source in (paper, solution):
        converted = text(tmp_path / f"{source.stem}.pdf")
        assert "38." in converted
        assert "¿" not in converted  # how LibreOffice shows an equation that it cannot read


def test_the_board_paper_and_its_solutions_compile_with_latex(board, tmp_path):
    paper, solution = files(board, "tex")
    for source in (paper, solution):
        assert "Missing character" not in compiled("pdflatex", source, tmp_path)
        typeset = text(tmp_path / f"{source.stem}.pdf")
        assert "38." in typeset
        assert "U+" not in typeset


@pytest.mark.parametrize(
    ("engine", "source", "shown"),
    [
        ("pdflatex", everything(), "versicolor"),
        ("pdflatex", awkward(AWKWARD), "U+1F600"),
        ("xelatex", hindi(), "eigenvalues"),
    ],
    ids=["everything", "awkward", "hindi"],
)
def test_latex_compiles_with_the_engine_that_it_names(engine, source, shown, tmp_path):
    path = tmp_path / "paper.tex"
    path.write_bytes(write(source, "tex"))
    assert path.read_text(encoding="utf-8").startswith(f"% !TeX program = {engine}\n")
    assert "Missing character" not in compiled(engine, path, tmp_path)
    assert shown in text(tmp_path / "paper.pdf")
