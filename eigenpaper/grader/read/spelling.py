"""Free text made ready to cut: one spelling for each sign, and figures only where values are."""

import re

from text_to_num import alpha2digit

from eigenpaper.grader.read.reading import Expected
from eigenpaper.grader.read.vocabulary import ORDINALS, REMARKS, SPELLINGS, any_phrase, any_word
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

_PHRASE = re.compile(rf"(?i){any_phrase(SPELLINGS)}(?:(?<=\.e)\.)?")  # with the last point of i.e.
_GAPS = re.compile(r"[-.\s]")
_SIGN_OF_PHRASE = {_GAPS.sub("", phrase): sign for phrase, sign in SPELLINGS.items()}
_QUOTES = re.compile(r"[\"`]|(?<![\w)\]])'|(?<=[a-z])'(?=[a-z:])")  # but not the ' of [1 2]'
_ANGLED = re.compile(r"<(?:[^<>=]|<[^<>=]+>)+>")  # <2, 1>
_TWO_SUBSCRIPTS = re.compile(r"([^\W\d_])_?\(?(\d)\)?, ?(?:_\()?(\d)\)?(?= ?=)")  # λ1,2 =
_VARIANCE = re.compile(r"\b[σs]_?\(?(\w?)\)?\^\(?2\)?(?= ?[=:])")  # σx² =
_ORDINAL = re.compile(r"(?i)(?<![\w/])([1-5])(?:st|nd|rd|th)\b")
_MULTIPLICITY = re.compile(  # 3 (×2), 3 with multiplicity 2, 3 comes 2 times
    r"(?i)(?:(?<=\()[x×]|\b(?:multiplicity|mult\.?|a\.?m\.?) ?(?:of |[=:] ?)?) ?([1-3])\b"
    r"|\b([23]) times\b(?! ?[\d(])"
)
# The number of "Row 1:" is part of the name. So is that of "student 2 gets", as a guess.
_NAME_AND_NUMBER = rf"(?i)\b({any_word('numbered')})(?:[ (]| ?#|(?<=pc)-)(\d{{1,3}})\)?"
_NUMBERED = re.compile(
    rf"{_NAME_AND_NUMBER}(?= ?[=:⇒]| ?->| - |\. )|\b(mean|score) (\d)(?= ?[=:]| - )"
)
_PERHAPS_NUMBERED = re.compile(rf"{_NAME_AND_NUMBER}(?= [a-z]{{2}})|\b(pc) (\d)\b(?![./%])")

_SPOKEN_FRACTION = re.compile(
    r"(?<![\d.])(\d+) (\d+)(?:rds|ths|(?:rd|th)(?! (?!of)[a-z]))\b"
)  # 2 3rds
_SPOKEN_DECIMAL = re.compile(r"(?i)\bpoint (\d+(?: \d+)*)\b(?! ?[=:]|\.\d)")  # point 7 0 7
_PRONOUN_ONE = re.compile(rf"(?i)\b({any_word('before_one')}) one\b")  # the bigger one
_BARE_ANGLE = re.compile(r"(?i)\b(cos|sin) ?(?:\((\d\d)\)|(\d\d)(?![\d.]| ?(?:°|\^|deg)))")
_FEW = re.compile(r"(?i)\b(?:remaining|(first|last|other|next|middle|all)) ([23])\b(?! ?[,;.\d])")
_GROUPS = {"2": "pair", "3": "trio"}  # "the last 2" is "the last pair"
_LISTED_REMARK = re.compile(f"(?i){any_phrase(REMARKS)}")
# Remarks whose figures, signs and denials are no part of any value.
_REMARK = re.compile(
    rf"""(?ix) ^\[[\d/.,\ ]*\d:\d\d[^\]\n]{{0,20}}\]\ [^:\n]{{1,40}}:      # [12/08, 9:41] Rohit:
    | ^(?:q(?:ue?s?)?|ans(?=\ \d[()]))\ ?\.?\ ?\d\d?\ ?(?:\(?[a-h]\))?[.:)]?(?=\s)  # Q3(b)
    | ^(?:\(?[a-h]|\d|ans)\)(?=\s)                                      # (b)
    | (?:\.\.+|--+)\ ?\((?:\d|i+)\)                                     # ...(1)
    | \b[23]\ ?[x×]\ ?[23](?=:|\ [a-z][a-z]|\)?$)      # 2x2 matrix
    | \b\d(?=\ (?:eigenvalue|roots|values|scores))                      # the 2 of "2 roots"
    | \b(?:by|over|using|used|with|not)\ (?:\(n\ ?-\ ?1\)|n\ ?-\ ?1|n\b)(?:\ ?=\ ?\d+)?(?!\ ?-)  # by n - 1
    | (?:perpendicular|orthogonal)\ to\ (?:pc|v)_?\(?\d\)?(?!\)?\ ?[(\[=])  # but not its value
    | \ --+\  | ---+ | (?<=\ )√(?=\)|\n|$|\ \()                       # rules and ticks
    | \b(?:{any_word("negating")})\ (?:a\ |very\ |be\ )?(?:{any_word("deniable")})\b(?:\ yet)?"""
)


def respelt(text: str, expected: Expected) -> str:
    """With one spelling for each sign and name. This changes no meaning."""
    text = _QUOTES.sub("", text).replace("&", ",")
    text = _ANGLED.sub(lambda found: found[0].replace("<", "(").replace(">", ")"), text)
    text = _ordinals_in_words(_PHRASE.sub(_sign_of, text))
    if expected.kind is Kind.VALUES:
        text = _MULTIPLICITY.sub(_how_often, text)
    if expected.kind is not Kind.POLYNOMIAL:
        text = text.replace("+-", "±").replace("+ - ", "±")
    text = _VARIANCE.sub(r"var \1", text)
    return _TWO_SUBSCRIPTS.sub(r"\1_(\2,\3)", _NUMBERED.sub(_joined, text))


def interpreted(text: str, expected: Expected) -> str:
    """With spoken numbers in figures, and plain words for the figures that are not values.

    A text that this changes can only be guessed at.
    """
    text = _PERHAPS_NUMBERED.sub(_joined, _NUMBERED.sub(_joined, _in_figures(text)))
    text = _FEW.sub(lambda found: f"{found[1] or 'last'} {_GROUPS[found[2]]}", text)
    if expected.kind is Kind.SHARE:
        text = re.sub(r"(?i)\b(?:1 )?half\b(?!.*\d)", "1/2", text)
    if "top" in text:
        text = text.replace("below", "bottom")
    text = re.sub(r"(?m)^ ?- (?=-)", "", text)  # a bullet before a negative number
    # The dash of "mean:- 62" belongs to the colon. That of "score:-2" may be a sign.
    may_be_negative = expected.kind in (*DIRECTIONS, Kind.SCORES, Kind.NUMBER)
    text = text.replace(":- " if may_be_negative else ":-", ": ")
    return _REMARK.sub(" remark ", _LISTED_REMARK.sub(" remark ", text))


def _in_figures(text: str) -> str:
    """The library reads whole numbers and ordinals, and the rest is put together from them."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z]+(?:rd|th)s?\b)", " ", text)  # two-thirds
    text = alpha2digit(_PRONOUN_ONE.sub(r"\1", text), "en", threshold=0)
    text = re.sub(r"(?<=/\d)(?:rd|th)s?\b", "", text)  # 4/5th
    text = _ordinals_in_words(_SPOKEN_FRACTION.sub(r"\1/\2", text))
    text = _SPOKEN_DECIMAL.sub(lambda found: "0." + found[1].replace(" ", ""), text)
    text = re.sub(r"(?i)(?<=\d) , a half\b", ".5", text)  # six and a half
    text = re.sub(r"(?<=\d)·(?=\d)", ".", text)  # 77·8
    return _BARE_ANGLE.sub(r"\1(\2\3°)", text)  # cos 45


def _sign_of(phrase: re.Match[str]) -> str:
    return _SIGN_OF_PHRASE.get(_GAPS.sub("", phrase[0].lower()), phrase[0])


def _ordinals_in_words(text: str) -> str:
    return _ORDINAL.sub(lambda found: ORDINALS[int(found[1]) - 1], text)


def _joined(found: re.Match[str]) -> str:
    return "".join(filter(None, found.groups())).lower().replace("no", "row")


def _how_often(found: re.Match[str]) -> str:
    return (" once", " twice", " thrice")[int(found[1] or found[2]) - 1]
