"""After a change to the English, run `python -m eigenpaper.question_bank.catalogue`."""

import re
import unicodedata
from collections import Counter

import pytest
from click.testing import CliRunner

from eigenpaper.classroom.making import Order, make
from eigenpaper.question_bank import catalogue
from eigenpaper.wording import words as wording
from eigenpaper.wording.glossary import glossary
from eigenpaper.wording.words import Words, languages

ENGLISH = {text for _, text in catalogue.translatable()}
HINDI = {message.id: message.string for message in catalogue.read("hi") if message.id}

KEPT = {
    "placeholders": r"{{.*?}}",
    "logic": r"{%.*?%}",
    "maths": r"\$[^$]+\$",
    "code": r"`[^`]+`",
    "bold": r"\*\*",
    "paragraphs": r"\n\s*\n",
    "numbers": r"−?\d+(?:\.\d+)?%?",
}
# Names that a Hindi textbook prints in Latin letters too.
LATIN = {"Moodle", "PC", "PCA", "NumPy", "scikit", "learn", "CSV", "XLSX", "UTF", "bc"}
VERBS = "Traces the"  # spelt like a term of the glossary


def prose(text):
    return " ".join(re.sub(r"{{.*?}}|{%.*?%}|\$[^$]+\$|`[^`]+`", " ", text).split())


@pytest.fixture(params=languages()[1:])
def lang(request):
    return request.param


@pytest.fixture
def translations(lang):
    return {message.id: message.string for message in catalogue.read(lang) if message.id}


def test_every_bundled_text_has_its_hindi():
    assert ENGLISH ^ HINDI.keys() == set()
    assert catalogue.pending(catalogue.read("hi")) == []


def test_the_compiled_catalogue_is_that_of_the_source(lang, translations):
    pending = catalogue.pending(catalogue.read(lang))
    for english, text in translations.items():
        assert Words(lang).translate(english) == (english if english in pending else text)


@pytest.mark.parametrize("kind", KEPT)
def test_a_translation_keeps_what_is_not_words(translations, kind):
    def found(text):
        pieces = re.findall(KEPT[kind], text)
        return pieces if kind == "logic" else Counter(" ".join(p.split()) for p in pieces)

    assert {
        en: text for en, text in translations.items() if text and found(en) != found(text)
    } == {}


def test_no_english_is_left_in_the_hindi():
    words = {word for text in HINDI.values() for word in re.findall("[A-Za-z]{2,}", prose(text))}
    assert words - LATIN == set()


def test_no_danda_follows_a_figure_where_it_would_read_as_a_one():
    assert [text for text in HINDI.values() if re.search(r"([\d$]|formula }})।", text)] == []


def test_the_glossary_is_kept_to(lang, translations):
    terms = glossary(lang).familiar | glossary(lang).rare
    strays = []
    for english, term in terms.items():
        stem = re.sub("(y|ix|is)$", "", english)
        forms = re.compile(rf"(?!{VERBS})\b(?i:{english}s?|{stem}(ies|ices|es))\b")
        # A plural may change a word's last vowel sign: सारणी, सारणियों.
        root = term[:-1] if unicodedata.category(term[-1])[0] == "M" else term
        texts = [text for source, text in translations.items() if forms.search(prose(source))]
        assert texts, f"no text uses {english}"
        strays += [(english, t) for t in texts if t and not re.search(rf"(?<!\w){root}", t)]
    assert not strays, "\n".join(map(": ".join, strays))


@pytest.fixture
def locales(tmp_path, monkeypatch):
    """An empty folder of catalogues, in place of the bundled one."""

    def forget():
        wording.languages.cache_clear()
        wording.catalogue.cache_clear()

    for module in (catalogue, wording):
        monkeypatch.setattr(module, "LOCALES", tmp_path / "locales")
    forget()
    yield
    forget()


def test_a_further_language_is_data_and_may_be_unfinished(locales, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(catalogue.main, arguments).output

    assert run("mr") == f"mr: {len(ENGLISH)} of {len(ENGLISH)} texts to translate\n"
    source = catalogue.source_file("mr")
    entry = 'msgid "Instructions:"\nmsgstr "'
    text = source.read_text(encoding="utf-8").replace(entry, entry + "सर्वसाधारण सूचना")
    source.write_text(text, encoding="utf-8")
    assert run() == f"mr: {len(ENGLISH) - 1} of {len(ENGLISH)} texts to translate\n"

    for lang, heading in (("mr", "सर्वसाधारण सूचना Answer"), ("mr+en", "सूचना / Instructions:")):
        make(Order(blueprint="unit-test", seed=1, lang=lang, formats=["txt"]), tmp_path / lang)
        paper = (tmp_path / lang / "students" / "set-A.txt").read_text(encoding="utf-8")
        assert heading in paper
        assert "available in English only" in paper
    assert "no language code" in run("../klingon")


def test_a_reworded_text_waits_for_its_translator(locales, monkeypatch):
    def update(english):
        monkeypatch.setattr(catalogue, "translatable", lambda: [("here", english)])
        return catalogue.pending(catalogue.update("hi"))

    update("Find the larger eigenvalue.")
    source = catalogue.source_file("hi")
    untranslated = source.read_text(encoding="utf-8").rstrip().removesuffix('""')
    source.write_text(untranslated + '"बड़ा मान"\n', encoding="utf-8")
    assert update("Find the larger eigenvalue.") == []
    assert update("Find the smaller eigenvalue.") == ["Find the smaller eigenvalue."]
    assert "बड़ा मान" in source.read_text(encoding="utf-8")
    assert not Words("hi").has("Find the smaller eigenvalue.")
