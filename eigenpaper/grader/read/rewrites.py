"""Habits of programs and of prose, each with the plain notation that it stands for.

A rewrite is a last resort. A new word or fixed phrase belongs in `vocabulary`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from eigenpaper.grader.read.vocabulary import AGAIN, PHRASES, SIGNS
from eigenpaper.pca import Kind

_ROUNDED = str.maketrans("<>", "()")
_PHRASES = sorted(PHRASES, key=len, reverse=True)


@dataclass(frozen=True, eq=False)
class Rewrite:
    example: str  # of the habit
    cues: str  # parted by spaces: the pattern is compiled and tried only for a text with one
    source: str
    to: str | Callable[[re.Match[str]], str] = " "

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source, re.IGNORECASE)


def _repeats(found: re.Match[str]) -> str:
    words = found[0].lower()
    count = re.search("[1-9]", words)
    return AGAIN * (int(count[0]) - 1 if count else 2 if re.search("thr|tri|तीन", words) else 1)


def _scaled(found: re.Match[str]) -> str:
    return re.sub(r"\d\.\d+", rf"\g<0>{found[1]}", found[2])


def _dash(found: re.Match[str]) -> str:
    """A word and a dash start a line of notes, but "is - 5" is negative."""
    word = found[1].lower().rstrip(" 0123456789")
    maths = word in SIGNS or word in ("sqrt", "root") or word.startswith("lam")
    numbered = (
        word != found[1].lower() and found.string[: found.start()].strip(" ")[-1:] not in ",;\n"
    )
    return found[0] if maths or numbered else f"{found[1]}: "


_CALLS = (
    Rewrite("np.sqrt(2)", "p. py. math.", r"\b(?:np|numpy|math|sp|sympy)\.(?:linalg\.)?", ""),
    Rewrite(
        "array([9., 1.], dtype=float32)",
        "array matrix tensor float int64 dtype",
        r"\b(?:array|matrix|tensor|float(?:32|64)?|int64)(?=[(\[])"
        r"|(?:\bname: \w+)?,? ?dtype[=:] ?[\w.]+",
        "",
    ),
    Rewrite("pow(x,2)", "pow(", r"\bpow\(([^(),]+),([^(),]+)\)", r"(\1)^(\2)"),
    Rewrite(
        "Poly(x - 1, x, domain='ZZ')", "poly(", r"^(?:pure)?poly\((.*), \w+, domain='\w+'\)$", r"\1"
    ),
    Rewrite("Eq(x - 1, 0)", "eq(", r"^eq\(([^,]*), (.*)\)$", r"\1 = \2"),
)
_PROSE = (
    Rewrite(
        "[12/08, 9:41 pm] Asha: 9, 1", "]", r"^\[[\d/., ]*\d:\d\d[^\]\n]{0,20}\] [^:\n]{1,40}: ", ""
    ),
    Rewrite("PC-1 = 2", "pc-", r"\bpc-(?=\d ?[=:]|\d [a-z])", "pc"),
    Rewrite(
        "41 km/h", "/", r"(?<=\d) ?[a-z]{1,8}/(?:h|hr|hour|s|min|day|week|month|year|ha|kg|l)\b", ""
    ),
    Rewrite(
        "matrix - [5 4; 4 5]",
        "-",
        r"(\bans|answer|values?|vector|means?|scores?|matrix|pc\d)(?: - |- ?)",
        r"\1: ",
    ),
    Rewrite(
        "5 4; 4 5 (divided by n)",
        "matrix divid where",
        r"\b\d ?[x×] ?\d(?= matrix)|\(divid\w+ by n(?: ?- ?1)?\)|\bwhere \w is .{0,40}value$",
    ),
    Rewrite(
        "(3, 2) or its negative",
        "neg opp sign",
        r"\b(?:or (?:(?:its|the|their) )?(?:negatives?|opposite(?: signs?)?)(?! ?[\d(\[])"
        r"|or (?:with )?(?:all )?(?:the )?signs (?:reversed|flipped|changed)|up ?to (?:a )?sign)\b",
    ),
    Rewrite(
        "7 out of 9",
        " ".join({max(phrase.split(), key=len) for phrase in PHRASES}),
        "|".join(rf"(\b{phrase}(?!\w))".replace(" ", r"\.?[ /-]?") for phrase in _PHRASES),
        lambda found: PHRASES[_PHRASES[(found.lastindex or 1) - 1]],
    ),
    Rewrite(
        "9, 1 (sum = 10)",
        "sum trace product det total",
        r"(?s)^(.*)\((?:check:? ?)?((?:sum|trace|product|det|total) ?=[^()]*)\)$",
        r"\2 ⇒ \1",
    ),
    Rewrite("%age", "%age", r"%age\b", "%"),
    Rewrite("0.9 (approx.)", ". -", r"\b(approx|ans|sol|eqn?|resp|sq|rs)\b ?[.-](?![\d(])", r"\1 "),
    Rewrite(
        "0.71 correct to 2 d.p.",
        "dp d. decimal rounded",
        r"\b(?:(?:correct|rounded(?: off)?) )?(?:(?:up ?)?to )?(?:\d|two|three|four) ?"
        r"(?:d\.? ?p\b\.?|decimals?(?: places?)?)|\brounded(?: off)?\b",
    ),
    Rewrite(
        "(3, 4) normalised (0.6, 0.8)",
        "normal",
        r"(?<=[)\]]),? (?:after |on )?normali[sz]\w+ ?[:=]?(?= ?[-(\[\d±])",
        "⇒",
    ),
    Rewrite("90% is explained by PC1", "by", r"\bby (?=pc|the |first)", ""),
    Rewrite(
        "lambda 1 = 9",
        "pc lam comp",
        r"\b(pc|lambda|lamda|component) (\d)(?= ?[=:]| [a-z]{2})",
        r"\1\2",
    ),
    Rewrite("3 i cap", "cap hat", r"(?<![a-z])([ijk])[ -]?(?:cap|hat)\b", r"\1"),
    Rewrite("1st root 9", "1st 2nd 3rd th", r"\b([1-9])(?:st|nd|rd|th)\b", r"component\1"),
    Rewrite(
        "cos 45",
        "cos sin",
        r"\b(cos|sin) ?(?:\((\d\d)\)|(\d\d)(?![\d.]| ?(?:°|\^|deg)))",
        r"\1(\2\3°)",
    ),
    Rewrite(
        "Maths - 41",
        "-",
        r"(?<![\d*×·])(?<![\d*×·] )\b([a-z]{3,}(?: ?\d{1,3}(?= - ))?)(?: - |- ?)(?=-?\d)",
        _dash,
    ),
)
_STOPS = (
    Rewrite("They are real. 9, 1", ".", r"(?<=[a-z])\.(?=\s|$)", ""),
    Rewrite("Total = 10. So 9/10", ".", r"(?<=[^\n]{3}[\d)\]])\. (?=(?-i:[A-Zλ∴]))", "\n"),
    Rewrite("( ) 9, 1", "(", r"\( *\)"),  # which held only a phrase
)
WORDY = (*_CALLS, *_PROSE, *_STOPS)

_SIGNS = (
    Rewrite("0.9 i.e. 90%", "i.e", r"\bi\.e\b\.?,?", "="),
    Rewrite("41°C", "°c °f", r" ?°[CF]\b", ""),
    Rewrite("c(9, 1)", "c(", r"\bc(?=\()", ""),
    Rewrite("[9.+0.j 1.+0.j]", "j", r"(?<=[\d.]) ?[+-] ?0\.0*j|(?<=\d)\+0j(?=\))", ""),
    Rewrite("[1] 9 1", "[1] ,] [,", r"(?m)^ ?\[\d{1,3}\] (?= *[-\d])|\[\d,\]|\[,\d\]"),  # R
    Rewrite("1.0e+03 *\n0.9 0.1", "*\n", r"(?s)\b1\.0(e[-+]\d\d) \*\n(.*)", _scaled),  # MATLAB
    Rewrite("· 9\n· 1", "\n·", r"(?m)^ ?· ", ""),
    Rewrite(
        "- 9\n- 1", "\n-", r"^(?:- .*\n+)+- .*$", lambda lines: re.sub("(?m)^- ", "", lines[0])
    ),
    Rewrite("77·8%", "·", r"^(\d+)·(\d+ ?%?)$", r"\1.\2"),
    Rewrite("■(5&4@4&5)", "■", r"■\(([^■]*)\)", lambda word: word[1].replace("@", ";")),  # Word
    Rewrite("1/V5", "v", r"(?<=[\d/])(?-i:V)(?=\d)", "√"),
    Rewrite("2i^ + j^", "i^ j^ k^", r"(?<=[ijk])\^(?= ?(?:[-+)]|$))", ""),
    Rewrite(
        "6 | 3 | 3", "|", r"^(?:[^|\n]+ \| ){2,}[^|\n]+$", lambda row: row[0].replace("|", ";")
    ),
    Rewrite("5 4|4 5", "|", r"^([^|]*)\|([^|]*)$", r"\1;\2"),
    Rewrite(
        "λ1,2 = 9, 1",
        "1, 2, 1), 2),",
        r"\b([^\W\d_]+)_?\(?(\d)\)?, ?(?:_\()?(\d)\)?(?= ?=)",
        r"\1\2 = \1\3",
    ),
    Rewrite(">> 9, 1", ">>", r"(?m)^ ?>>+", ""),
    Rewrite(
        "<2, 1>", "<", r"<(?:[^<>=]|<[^<>=]+>)+>", lambda angled: angled[0].translate(_ROUNDED)
    ),
    Rewrite("λ :- 9, 1", ":", r":-(?= )|:=", ":"),
    Rewrite("0.707...", ".. ./ .* .'", r"(?<=\d)\.{2,}(?!\d)|\.(?=[/*'])", ""),
    Rewrite("[2 1]T", ")t ]t ^t .t", r"(?<=[)\]])[.^]?T\b", "'"),
    Rewrite("% explained 90", "%", r"^%(?= [a-z])"),
    Rewrite("%90", "%", r"^%([\d.]+)$", r"\1%"),
)

_TIMES = Rewrite("9/10 x 100", "x", r"(?<=[\d)])(?<!\b[a-z]\d) ?x(?!\d ?[=:]) ?(?=[\d(\[√])", "×")
_TIMES_NOT_AXIS = Rewrite(
    "1/√5 x (2, 1)", "x", _TIMES.source.replace("x", r"x(?![1-4](?![\d./]))"), "×"
)
_WEIGHTED = Rewrite(
    "0.89 Maths + 0.45 Physics",
    "+ -",
    r"(?:^|(?<=[=:])) ?[-+]?[\d.]+ ?[*×·]? ?[a-z]{4,}(?: ?[-+] ?[\d.]+ ?[*×·]? ?[a-z]{4,})+$",
    lambda terms: re.sub(r"([-+]?) ?([\d.]+)\W*(\w+)", r"\3: \1\2,", terms[0]),
)
_PLUS_MINUS = Rewrite("5 +- 4", "+", r"\+-|\+ - ", "±")
# Said of a vector, its eigenvalue is a step on the way to it.
_ITS_EIGENVALUE = Rewrite(
    "(2, 1) for λ = 7",
    "λ lambda value",
    r"(?s)^(.*?)(?:(?:for|corresponding to|when|with) (?:the )?)?(?:eigen ?value |(?:λ|\blambda) ?"
    r"(?:_?\(?\d\)?)? ?= ?)(-?\d{1,9}(?:\.\d{1,20})?)(?![\d/])",
    r"λ = \2 ⇒ \1",
)
_ANY_MULTIPLE = Rewrite(
    "k(2, 1), k ≠ 0",
    "any ≠ !=",
    r"\bor any (?:non.?zero |scalar )*multiple(?: of it)?|\bany (?:non.?zero |scalar )*multiple of"
    r"|(?:where |for )?\b[ktc] ?(?:≠|!=) ?0",
)
_OWN = {
    Kind.POLYNOMIAL: (
        Rewrite("λ - 9 = O", "o", r"(?<==) ?o$", "0"),
        Rewrite(
            "1 -10 9",
            "1",
            r"^(?:ans ?=\s*)?\[? ?(1[.0]*(?: -?\d[\d.]*){2,}) ?\]?$",
            lambda powers: powers[1].replace(" ", ", "),
        ),
        Rewrite("λ.λ - 9", ".", r"(?<=[^\W\d])\.(?=[^\W\d])|(?<=\))\.(?=\()", "×"),
    ),
    Kind.SHARE: (Rewrite("7:9", ":", r"^(\d+) ?: ?(\d+)$", r"\1/\2"), _TIMES),
    Kind.VECTOR: (
        Rewrite("41 mm, 57%", "%", "%"),  # the unit of a column
        Rewrite("x mean 41 y mean 57", "mean", r"(?<=\d) (?=[xyz] mean)", ", "),
        Rewrite("62 (x), 55 (y)", "(x (y (z", r"(?:(?<=[a-z]{3})|(?<=\d ))\(([xyz])\)", r" of \1"),
        _TIMES,
    ),
    Kind.VALUES: (
        Rewrite(
            "9 > 6 > 3",
            "> < ≥ ≤",
            r"^[-\d./√ ]+(?:[<>≥≤][-\d./√ ]+)+$",
            lambda ranked: re.sub("[<>≥≤]", ",", ranked[0]),
        ),
        Rewrite("1 + 2j", "i j", r"(?<=\d)[ij]\b", "√(-1)"),
        Rewrite("λ1 = 9 > λ2 = 1", "> ≥", r"(?<=\d) ?[>≥] ?(?=\w{1,7} ?=)", ","),
        Rewrite(
            "{6: 1, 3: 2}",
            "{",
            r"^\{(?:[^:{},]{1,40}: ?[1-9](?:, ?|\}$))+$",
            lambda counted: re.sub(": ?(.)", r"(x\1)", counted[0]),
        ),
        Rewrite(
            "6, 3 (twice)",
            "{ (x (× am mult ice times repeat ble ple बार",
            r"\([x×] ?[1-9]\)|(?:algebraic )?\b(?:multiplicity|mult\.?|a\.?m\.?) ?(?:of |[=:] ?)?"
            r"(?:[1-9]|two|three)\b"
            r"|\b(?:repeated |occurs )?(?:twice|thrice|(?:[23]|two|three) times\b(?! ?[\d(√]))"
            r"|\b(?:repeated|double|triple)(?: roots?)?\b(?! ?\d)|(?:दो|तीन) बार",
            _repeats,
        ),
        _TIMES,
        _PLUS_MINUS,
    ),
    Kind.EIGENVECTOR: (_ITS_EIGENVALUE, _ANY_MULTIPLE, _WEIGHTED, _TIMES_NOT_AXIS, _PLUS_MINUS),
    Kind.COMPONENT: (_ITS_EIGENVALUE, _WEIGHTED, _TIMES_NOT_AXIS, _PLUS_MINUS),
    Kind.SCORES: (
        Rewrite("(5, 6) -> 1\n(3, 4) -> -1", "\n(", r"(?m)^\([-\d., ]+\) ?(?:->|=>|⇒|:)"),
        _TIMES,
        _PLUS_MINUS,
    ),
}
BY_KIND = {kind: (*_SIGNS, *_OWN.get(kind, (_TIMES, _PLUS_MINUS))) for kind in Kind}
