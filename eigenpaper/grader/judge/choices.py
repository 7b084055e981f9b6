"""Which options a student means: by their letters, or by what one says."""

import re

from eigenpaper.grader.judge.precision import misses
from eigenpaper.grader.read import Expected, Sure, read
from eigenpaper.grader.read.reading import Claim
from eigenpaper.grader.verdict import Status, Verdict, advice, say, unreadable
from eigenpaper.notation.blocks import as_text
from eigenpaper.notation.parser import NotationError, normalise
from eigenpaper.paper import OPTION_LETTERS, Option, Part, name_options
from eigenpaper.pca import Kind
from eigenpaper.wording.words import Words

_SPELLINGS = (OPTION_LETTERS[:8].lower(), "कखगघङ", "अबसद", ("ए", "बी", "सी", "डी"))
_PLACES = {letter: place for letters in _SPELLINGS for place, letter in enumerate(letters)}

_LETTER = "|".join(sorted(_PLACES, key=len, reverse=True))
_LEAD = re.compile(
    r"^(?:(?:the|my|correct|right|ans(?:wer)?|opt(?:ions?)?|choice|is|it|i think|उत्तर|विकल्प|सही)"
    r"(?![a-z])[\s:.=-]*)*"
)
_CHOSEN = re.compile(rf"[(\[]? ?({_LETTER})(?: ?[)\].:-]+|,? |$)(.*)", re.DOTALL)
_SEVERAL = re.compile(rf"\(?(?:{_LETTER})\)?(?: ?(?:,|/|&|or|and|या|और| ) ?\(?(?:{_LETTER})\)?)+")
_AFFIRMED = re.compile(r"(?:is )?(?:the )?(?:correct|right|option|answer|है|सही| )*")
_BETWEEN = re.compile(r"\b(?:and|only)\b|और|तथा|केवल|[\s,;&+.()\[\]{}]")
_ONLY_LETTERS = re.compile(f"(?:{_LETTER})+")


def choices_in(text: str, part: Part, expected: Expected | None) -> list[int]:
    """In an MCQ, more than one is a hedge. Raises `NotationError`."""
    typed = " ".join(normalise(text).lower().split())
    short = _LEAD.sub("", typed).rstrip(".! ")
    if part.multiple:
        if places := _by_letters(short, part.options) or _by_text(typed, part.options):
            return places
        raise NotationError("no-options")
    if _PLACES.get(short, len(part.options)) < len(part.options):
        return [_PLACES[short]]
    if matching := _by_text(typed, part.options):
        return matching
    if _SEVERAL.fullmatch(short):
        return sorted(
            {_PLACES[letter] for letter in re.findall(rf"(?<!\w)(?:{_LETTER})(?!\w)", short)}
        )
    if (found := _CHOSEN.fullmatch(short)) and _PLACES[found[1]] < len(part.options):
        place, rest = _PLACES[found[1]], found[2].strip()
        if _AFFIRMED.fullmatch(rest):
            return [place]
        if matching := _by_text(rest, part.options) or _by_value(rest, part.options, expected):
            if place in matching:
                return [place]
            raise NotationError("two-options")
    else:
        matching = _by_text(short, part.options) or _by_value(short, part.options, expected)
        if len(matching) == 1:
            return matching
    raise NotationError("no-option")


def _by_letters(text: str, options: tuple[Option, ...]) -> list[int]:
    """From letters such as "a, c", "(a) and (c)" or "ac". Empty if there is anything else."""
    letters = _BETWEEN.sub("", text)
    if not _ONLY_LETTERS.fullmatch(letters):
        return []
    places = sorted({_PLACES[letter] for letter in re.findall(_LETTER, letters)})
    return places if places[-1] < len(options) else []


def mark_choice(text: str, part: Part, expected: Expected | None, lang: str) -> Verdict:
    try:
        places = choices_in(text, part, expected)
    except NotationError as error:
        return unreadable(lang, error)
    shown = name_options(places)
    if part.multiple:
        if places == part.right_places:
            return Verdict(Status.CORRECT, shown, feedback=say(lang, "correct"))
        # To say which of them is wrong would give the rest away.
        return Verdict(Status.WRONG, shown, feedback=say(lang, "other-options"))
    if len(places) != 1 or places[0] >= len(part.options):
        return Verdict(Status.WRONG, shown, ("hedge",), advice(lang, ("hedge",)))
    option = part.options[places[0]]
    if option.right:
        return Verdict(Status.CORRECT, shown, feedback=say(lang, "correct"))
    mistakes = (option.mistake,) if option.mistake else ()
    why = as_text(Words(lang).stored(option.why)) or advice(lang, mistakes)
    why = why or say(lang, "other-option")
    return Verdict(Status.WRONG, shown, mistakes, why, third_off=part.third_off)


def _comparable(text: str) -> str:
    return re.sub(r"\s|[.,](?!\d)(?= [^\W\d]|$)", "", normalise(text).lower())


def _by_text(text: str, options: tuple[Option, ...]) -> list[int]:
    comparable = _comparable(text)
    return [
        place
        for place, option in enumerate(options)
        if any(comparable == _comparable(as_text(spans)) for spans in option.text.values())
    ]


def _by_value(text: str, options: tuple[Option, ...], expected: Expected | None) -> list[int]:
    """The options that have the typed value. A guess could choose a wrong one, so none counts."""
    expected = expected or Expected(Kind.NUMBER, ())

    def claim(source: str) -> Claim:
        try:
            reading = read(source, expected)
        except NotationError:
            return []
        is_one_value = type(reading) is Sure and reading.fits and len(reading.claims) == 1
        entries = reading.claims[0] if is_one_value else []
        return sorted(entries, key=lambda e: e.value) if expected.kind is Kind.VALUES else entries

    typed = claim(text)
    values = [[entry.value for entry in claim(as_text(option.text["en"]))] for option in options]
    return [
        place
        for place, value in enumerate(values)
        if typed and len(value) == len(typed) and not misses(typed, value)
    ]
