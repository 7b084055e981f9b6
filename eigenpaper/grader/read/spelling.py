"""Free text made ready to cut: one spelling for each sign, and figures only where values are."""

import re

from text_to_num import alpha2digit

from eigenpaper.grader.read.reading import Expected
from eigenpaper.grader.read.vocabulary import ORDINALS, SPELLINGS, WORDS
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_LETTER = r"[a-z\u0900-\u0dff]"
_SPELLINGS = {re.sub(" ", "", phrase): sign for phrase, sign in SPELLINGS.items()}
_PHRASES = "|".join(sorted(SPELLINGS, key=len, reverse=True)).replace(" ", r"\.?[ -]?")
_PHRASE = re.compile(rf"(?i)(?<!{_LETTER})(?:{_PHRASES})(?!{_LETTER})(?:(?<=\.e)\.)?")
_QUOTES = re.compile(r"[\"`]|(?<![\w)\]])'|(?<=[a-z])'(?=[a-z:])")
_ANGLED = re.compile(r"<(?:[^<>=]|<[^<>=]+>)+>")
_ORDINAL = re.compile(r"(?i)(?<![\w/])([1-5])(?:st|nd|rd|th)\b")
_SPOKEN_FRACTION = re.compile(r"(?<![\d.])(\d+) (\d+)(?:rds|ths|(?:rd|th)(?! [a-z]))\b")
_COUNTED_NAME = rf"(?i)\b({'|'.join(WORDS['numbered'])}|lamb?da)(?:[ (]| ?#|(?<=pc)-)(\d{{1,3}})\)?"
_NUMBERED = re.compile(
    rf"{_COUNTED_NAME}(?= ?[=:⇒]| ?->| - |\. )|\b(pc) (\d)\b(?![./%])"
    r"|\b(mean|score) ([1-9])(?= ?[=:]| - )"
)
# The 2 of "student 2 gets" is part of a name, but that of "eigenvalue 2 cm" is not.
_PERHAPS_NUMBERED = re.compile(
    rf"{_COUNTED_NAME}(?= [a-z]{{2}})|(?<=\bin )(test|row|column|subject) (\d)\b(?!\.\d)"
)
_TWO_SUBSCRIPTS = re.compile(r"([^\W\d_])_?\(?(\d)\)?, ?(?:_\()?(\d)\)?(?= ?=)")
_MULTIPLICITY = re.compile(
    r"(?i)(?:\([x×]|\b(?:multiplicity|mult\.?|a\.?m\.?) ?(?:of |[=:] ?)?) ?([1-3])\b"
    r"|\b([23]) times\b(?! ?[\d(])"
)
# Remarks whose figures and signs are no part of any value.
_REMARK = re.compile(
    r"""(?ix) ^\[[\d/.,\ ]*\d:\d\d[^\]\n]{0,20}\]\ [^:\n]{1,40}:   # who sent a message, and when
    | ^(?:q(?:ue?s?)?|ans(?=\ \d[()]))\ ?\.?\ ?\d{1,2}\ ?(?:\(?[a-h]\))?[.:)]?(?=\s)
    | ^(?:\(?[a-h]|\d|ans)\)(?=\s)
    | (?:\.{2,}|-{2,})\ ?\((?:\d|i+)\)                              # an equation's number
    | \(\d\ marks?\) | \b[23]\ ?[x×]\ ?[23](?=:|\ [a-z]{2}|\)?$)
    | \b\d(?=\ (?:eigenvalue|roots|values|scores))
    | \b(?:page|pg|step|question|exercise|roll\ no\.?)\ \d{1,3}\b(?![./]\d)
    | \b\d\ ?(?:d\.?\ ?p\b|s\.?f\b|decimals?\b|places\b|significant\b)
    | \bn\ ?-\ ?1(?=\ (?:=\ )?[a-z]{2})
    | \b(?:by|using|with|not)\ (?:\(n\ ?-\ ?1\)|n\ ?-\ ?1|n\b)(?!\ ?[-=]) # the divisor
    | (?:perpendicular|orthogonal)\ to\ (?:pc|v)_?\(?\d\)?(?=\)?$)
    | °[cf]\b | \b(?:[ckm]m|kg|marks|units)\^\(?2\b\)?
    | \bor\ (?:its\ |the\ |their\ )?(?:negatives?|opposite)\b(?!\ ?[-\d(\[]|\ of)
    | \b(?:or\ (?:with\ )?(?:all\ )?(?:the\ )?signs|signs?\ (?:may|can|could|might)\ be)
      \ (?:reversed|flipped|changed|opposite)
    | \b(?:all\ )?signs\ (?:may\ |can\ |will\ )?flip\b[a-z\ ]*
    | \bor\ any\ (?:non.?zero\ |scalar\ )*multiple\b"""
)
_HARMLESS_DENIAL = re.compile(
    r"(?i)\b(?:not?|cant|cannot|isnt|arent|dont|doesnt|didnt|without) (?:a |very |be )?"
    rf"(?:{'|'.join(WORDS['deniable'])})\b(?: yet)?"
)
_ANGLE = re.compile(r"(?i)\b(cos|sin) ?(?:\((\d\d)\)|(\d\d)(?![\d.]| ?(?:°|\^|deg)))")
_BARE_POINT = re.compile(r"(?i)\bpoint (\d+(?: \d+)*)\b(?! ?[=:]|\.\d)")
_FEW = re.compile(r"(?i)\b(?:remaining|(first|last|other|next|middle|all)) ([23])\b(?! ?[,;.\d])")
_GROUPS = {"2": "pair", "3": "trio"}
_RAISED_POINT = re.compile(r"(?<=\d)·(?=\d)")
_PRONOUN_ONE = re.compile(r"(?i)\b(first|second|last|other|this|that|[a-z]{3,5}(?:er|est)) one\b")
_COUNTED = re.compile(
    r"(?i)(?<![\d./])\d\d? (?=(?:pcs?|components?|dimensions?|students|observations|rows|columns"
    r"|variables|data points|tries)\b)"
)


def respelt(text: str, expected: Expected) -> str:
    """With one spelling for each sign and name. This changes no meaning."""
    text = _QUOTES.sub("", text)
    text = _ANGLED.sub(lambda found: found[0].replace("<", "(").replace(">", ")"), text)
    text = _PHRASE.sub(lambda found: _SPELLINGS[re.sub("[-. ]", "", found[0].lower())], text)
    text = re.sub(r"(?<=[)\]])\^t\b", "'", text)
    if expected.kind is not Kind.POLYNOMIAL:
        text = text.replace("+-", "±").replace("+ - ", "±")
    text = _ordinals_in_words(text)
    text = _NUMBERED.sub(_joined, text)
    text = _TWO_SUBSCRIPTS.sub(r"\1_(\2,\3)", text)
    if expected.kind is Kind.VALUES:
        text = _MULTIPLICITY.sub(_times, text)
    return text


def interpreted(text: str, expected: Expected) -> str:
    """With spoken numbers in figures, and a plain word for each remark that holds figures.

    A text that this changes can only be guessed at.
    """
    text = _PERHAPS_NUMBERED.sub(_joined, re.sub(r"(?<=/\d)(?:rd|th)s?\b", "", text))  # 4/5th
    text = re.sub(r"(?<=[a-z])-(?=[a-z]+(?:rd|th)s?\b)", " ", text)  # two-thirds
    text = alpha2digit(_PRONOUN_ONE.sub(r"\1", text), "en", threshold=0)
    text = _ordinals_in_words(_SPOKEN_FRACTION.sub(r"\1/\2", text))
    text = _BARE_POINT.sub(lambda found: "0." + found[1].replace(" ", ""), text)
    text = _FEW.sub(lambda found: f"{found[1] or 'last'} {_GROUPS[found[2]]}", text)
    text = re.sub(r"(?i)(?<=\d) , a half\b", ".5", text)  # six and a half
    if expected.kind is Kind.SHARE:
        text = re.sub(r"(?i)\b(?:1 )?half\b(?!.*\d)", "1/2", text)
    text = _ANGLE.sub(r"\1(\2\3°)", _RAISED_POINT.sub(".", text))
    text = re.sub(r"(?m)^ ?- (?=-)", "", text)  # a bullet before a negative number
    if expected.kind in DIRECTIONS:
        text = re.sub(r"(?<=\bfor )([\d.]+) ?=", r"λ = \1, v =", text)  # the vector for 9 is …
    may_be_negative = expected.kind in (*DIRECTIONS, Kind.SCORES, Kind.NUMBER)
    text = text.replace(":- " if may_be_negative else ":-", ": ")
    if expected.kind is not Kind.COUNT:
        text = _COUNTED.sub("several ", text)
    return _REMARK.sub(" remark ", _HARMLESS_DENIAL.sub("remark", text))


def _ordinals_in_words(text: str) -> str:
    return _ORDINAL.sub(lambda found: ORDINALS[int(found[1]) - 1], text)


def _joined(found: re.Match[str]) -> str:
    return "".join(filter(None, found.groups()))


def _times(found: re.Match[str]) -> str:
    bracket = "(" if found[0].startswith("(") else ""
    return f" {bracket}{('once', 'twice', 'thrice')[int(found[1] or found[2]) - 1]}"
