"""Free text made ready to cut: one spelling for each sign, and figures only where values are."""

import re

from text_to_num import alpha2digit

from eigenpaper.grader.read.vocabulary import REMARKS, SPELLINGS, WORDS, any_of
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

# A phrase takes the last point of "i.e.". Before a point and a figure it is left for `_FULL_STOP`.
_PHRASE = re.compile(rf"(?i){any_of(SPELLINGS)}(?!\.\d)(?:(?<=\.e)\.)?")
_GAPS = re.compile(r"[-.\s]")
_SIGNS = {_GAPS.sub("", phrase): sign for phrase, sign in SPELLINGS.items()}
# Quotation marks, but not the ' of [1 2]', and the end of 4/5th.
_SILENT = re.compile(r"[\"`]|(?<![\w)\]])'|(?<=\w)'(?=[a-z:])|(?<=/\d)(?:rd|th)s?\b")
_ANGLED = re.compile(r"<(?:[^<>=]|<[^<>=]+>)+>")  # <2, 1>
_TWO_SUBSCRIPTS = re.compile(r"([^\W\d_])_?\(?(\d)\)?, ?(?:_\()?(\d)\)?(?= ?=)")  # λ1,2 =
_VARIANCE = re.compile(r"\b[σs]_?\(?(\w?)\)?\^\(?2\)?(?= ?[=:])")  # σx² =
# The number of "Row 1:" is part of the name. So is that of "student 2 gets", as a guess.
_NAME = rf"(?i)\b({any_of(WORDS['numbered'])})(?:(?: | ?#|(?<=pc)-)(\d{{1,3}})|\((\d{{1,3}})\))"
_NUMBERED = re.compile(rf"{_NAME}(?=\)? ?[=:⇒]| ?->| - |\. )|\b(mean|score) (\d)(?= ?[=:]| - )")
_PERHAPS_NUMBERED = re.compile(rf"{_NAME}(?=\)| [a-z]{{2}})|\b(pc)[ -](\d)\b(?![./%])")

_SPOKEN_FRACTION = re.compile(r"(?<![\d.])(\d+) (\d+)(?:rds|ths|(?:rd|th)(?! (?!of)[a-z]))\b")
# point 7 0 7, and 81 point 25
_SPOKEN_DECIMAL = re.compile(r"(?i)(?:(?<=\d) |\b)point (\d+(?: \d+)*)\b(?! ?[=:]|\.\d)")
_PRONOUN_ONE = re.compile(rf"(?i)\b({any_of(WORDS['before_one'])}) one\b")  # the bigger one
_PRONOUN_I = re.compile(r"\b[Ii] (?=[a-z]{2})(?!comp|plus|minus)")  # and not the axis i
_FULL_STOP = re.compile(r"(?<=[A-Za-z])\.(?=\d)")  # Ans.63
_ITS_EIGENVALUE = re.compile(r"\b(?:for|belonging to|corresponding to) (\d[\d.]*)(?: ?[=,:]|$)")
_BARE_ANGLE = re.compile(r"(?i)\b(cos|sin) ?(?:\((\d\d)\)|(\d\d)(?![\d.]| ?(?:°|\^|deg)))")
# Remarks whose figures, signs and denials are no part of any value.
_REMARK = re.compile(
    rf"""(?ix) {any_of(REMARKS)}
    | ^\[[\d/.,\ ]*\d:\d\d[^\]\n]{{0,20}}\]\ [^:\n]{{1,40}}:  # [12/08, 9:41] Rohit:
    | ^(?:q(?:ue?s?)?|ans(?=\ \d[()]))\ ?\.?\ ?\d\d?\ ?(?:\(?[a-h]\))?[.:)]?(?=\s)  # Q3(b)
    | ^(?:\(?[a-h]|\d|ans)\)(?=\s) | (?:\.\.+|--+)\ ?\((?:\d|i+)\)  # (b), and ...(1)
    | \ -\ ?-+\  | ---+ | (?m:^\ ?-\ (?=-))  # rules, and a bullet before a negative number
    | (?<![\d\])]\ )\b(?:by|over|using|used|with|not)\ (?:\(n\ ?-\ ?1\)|n\ ?-\ ?1|n\b)(?:\ =\ \d+)?
    | \b\d(?=\ (?:distinct\ )?(?:eigenvalue|roots|values|scores))  # the 2 of "2 roots"
    | (?:perpendicular|orthogonal)\ to\ (?:(?:pc|v)(?:\d|_\(\d\))|the\ first)(?!\)?\ ?[(\[=])
    | \b[a-z]\ (?:=|means)\ (?:lambda|λ)(?=\)|,|$)  # L is lambda
    | {any_of(WORDS["negating"])}\ (?:a\ |very\ |be\ )?{any_of(WORDS["deniable"])}\b(?:\ yet)?"""
)


def respelt(text: str, kind: Kind) -> str:
    """With one spelling for each sign and name. This changes no meaning."""
    text = _SILENT.sub("", text).replace("&", ",")
    text = _ANGLED.sub(lambda found: found[0].replace("<", "(").replace(">", ")"), text)
    text = _PHRASE.sub(lambda found: _SIGNS.get(_GAPS.sub("", found[0].lower()), found[0]), text)
    if kind is not Kind.POLYNOMIAL:
        text = text.replace("+-", "±").replace("+ - ", "±")
    text = _VARIANCE.sub(r"var \1", text)
    return _TWO_SUBSCRIPTS.sub(r"\1_(\2,\3)", _NUMBERED.sub(_joined, text))


def interpreted(text: str, kind: Kind) -> str:
    """With spoken numbers in figures, and remarks as a word. A change makes the reading a guess."""
    in_figures = _in_figures(text)
    text = _PERHAPS_NUMBERED.sub(_joined, text if in_figures == text else respelt(in_figures, kind))
    if kind is Kind.SHARE:
        text = re.sub(r"(?i)\b(?:1 )?half\b(?!.*\d)", "1/2", text)
    text = _PRONOUN_I.sub("me ", text)
    if kind in DIRECTIONS:
        text = _ITS_EIGENVALUE.sub(r"∴ λ = \1 ∴", text)
    if "top" in text:  # then "below" is a place, and not a bound
        text = text.replace("below", "bottom")
    # The dash of "mean:- 62" belongs to the colon. That of "score:-2" may be a sign.
    text = text.replace(":- " if kind in (*DIRECTIONS, Kind.SCORES, Kind.NUMBER) else ":-", ": ")
    return _REMARK.sub(" remark ", text)


def _in_figures(text: str) -> str:
    """The library reads whole numbers and ordinals, and the rest is put together from them."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z]+(?:rd|th)s?\b)", " ", text)  # two-thirds
    text = _FULL_STOP.sub(" ", text)
    text = alpha2digit(_PRONOUN_ONE.sub(r"\1", text), "en", threshold=0)
    text = _SPOKEN_FRACTION.sub(r"\1/\2", text)  # 2 3rds
    text = _SPOKEN_DECIMAL.sub(lambda found: "." + found[1].replace(" ", ""), text)
    text = re.sub(r"(?i)(?<=\d) , a half\b", ".5", text)  # six and a half
    text = re.sub(r"(?<=\d)·(?=\d)", ".", text)  # 77·8
    return _BARE_ANGLE.sub(r"\1(\2\3°)", text)  # cos 45


def _joined(found: re.Match[str]) -> str:
    """The "no" of "No 1:" denies nothing."""
    return "".join(filter(None, found.groups())).lower().replace("no", "row")
