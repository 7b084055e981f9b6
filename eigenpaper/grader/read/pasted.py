"""Whole outputs of programs, and tables and lists, recognised and written again as plain text."""

import re
from collections.abc import Iterator

from eigenpaper.grader.read.labels import places_in, schemes
from eigenpaper.grader.read.reading import Expected, Names
from eigenpaper.pca import Kind
from eigenpaper.pca.sameness import DIRECTIONS

# A first line such as `>>> np.cov(X)`, `In [3]: …` or `print(v)`.
_COMMAND = re.compile(
    r"(?i)\A(?:>+|in \[\d+\]:|print\(|[a-z]+\.(?! )) ?[a-z].*\n(?:out\[\d+\]: ?)?"
)
# What NumPy, pandas, SymPy, R and MATLAB print around their numbers.
_WRAPPING = re.compile(
    r"""(?imx) ^\ ?>>+ | \ <-(?=\ ) | \b(?:np|numpy|math|sp|sympy)\.(?:linalg\.)?
    | \A[\w.]+(?:_ | \[(?::,\ ?)?\d\] | \(:,\ ?\d\))\ ?(?:[=:]|->)  # pca.components_[0] =
    | \b(?:array|matrix|tensor|float(?:32|64)?|int64|c)(?=\((?![a-z]))  # the array of array([9, 1])
    | (?:\bname:\ \w+)?,?\ ?dtype[=:]\ ?[\w.]+                    # Name: PC1, dtype: float64
    | (?<=[\d.])\ ?[-+]\ ?0\.0*j | (?<=\d)\+0j(?=\))              # the +0.j of 9.+0.j
    | ^\ ?\[\d{1,3}\]\ (?=\ *[-\d]) | \[\d,\] | \[,\d\] | ^eigen\(\)\ decomposition  # R's [1] [,2]
    | (?<=[\])])\.(?=[/*'t]) | (?<=\d)\.{2,}(?![\w(.]|\ \S)       # the points of [1 2].', 0.77...
    | (?<=[ijk])\^(?=\ ?(?:[-+)]|$))                              # the hats of 2i^ + j^"""
)
_SYMPY_CALL = re.compile(r"(?i)(?:pure)?poly\((.*), \w+, domain='\w+'\)|eq\((.*), 0\)")
_POWER_CALL = re.compile(r"\bpow\(([^(),]+),([^(),]+)\)")  # pow(x, 2)
_SYMPY_ROOTS = re.compile(r"\{(?:[^:{},]{1,40}: ?[1-3](?:, ?|\}$))+")  # {6: 1, 3: 2}
_MATLAB_SCALE = re.compile(r"\b1\.0(e[-+]\d\d) \*\n")  # 1.0e+03 * above a matrix
_WORD_MATRIX = re.compile(r"■\(([^■]*)\)")  # ■(5&4@4&5), from Word's equation editor
_SERIAL = re.compile(r"(?:^|(?<=[\s,;]))\(?(\d{1,3}|[a-h]|i{1,3}|iv|vi{0,3})(?:\)|[.:] )")  # (ii)
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"]
_SERIALS = (list(map(str, range(1, 1000))), list("abcdefgh"), _ROMAN)
_EMPTY_LINE = re.compile(r" ?(?:[\[(|] ?[\])|] ?)?")  # it may still have the sides of a matrix
_BULLET = re.compile(r"(?m)^ ?[-·*] ")
_POINT_BEFORE_SCORE = re.compile(r"\([-\d., ]+\) ?(?:->|=>|⇒|:|gives)")  # (3, 8) -> −1.41
_ALL_DIVIDED = re.compile(r"^([^a-z]+?),? \(?(?:each|all|whole) (?:divided by|upon|over|by) ")
_WEIGHT = r"([-+]?) ?([\d.]+) ?[*×·]? ?([A-Za-z]{4,})"
_WEIGHTED_SUM = re.compile(rf"(?:^|(?<=[=:])) ?(?>{_WEIGHT})(?> ?(?=[-+]){_WEIGHT})+$")
# Copied from a page, a formula has a line for each piece.
_STACKED = re.compile(r"\n(?:[-+,=]\n|,|%$|[)/^])|, ?-\n|\d\n\d+\n(?:[,=]|λ)|[(√]\n")

# 0,71 is one number, but (2,1) is two. Thousands may be grouped as 1,200 or as 1,20,000.
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(?<!\d,)(?!(?<=[(\[])\d+,\d+[)\]])(\d+),(\d+)(?![\d.]|,\d)")
THOUSANDS = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?!\d|,\d)")


def from_program(text: str, expected: Expected) -> str:
    """Without what a program printed around its numbers. The numbers are still sure."""
    text = _COMMAND.sub("", text)
    if call := _SYMPY_CALL.fullmatch(text):
        return call[1] or call[2]
    if expected.kind is Kind.VALUES and _SYMPY_ROOTS.fullmatch(text):
        counted = (entry.split(":") for entry in text[1:-1].split(","))
        return ",".join(root for root, times in counted for _ in range(int(times)))
    if scale := _MATLAB_SCALE.search(text):
        return re.sub(r"\d\.\d+", rf"\g<0>{scale[1]}", text[scale.end() :])
    text = _WORD_MATRIX.sub(lambda found: found[1].replace("@", ";").replace("&", ","), text)
    text = _POWER_CALL.sub(r"(\1)^(\2)", text)
    return _WRAPPING.sub("", text).strip()


def from_layout(text: str, expected: Expected) -> str:
    """A list without its numbers or bullets, or a table without its bars and headings."""
    serials = _SERIAL.findall(text) if _SERIAL.match(text) else []
    if len(serials) > 1 and any(serials == counting[: len(serials)] for counting in _SERIALS):
        return _SERIAL.sub("\n", text)
    lines = [line.strip() for line in text.split("\n") if not _EMPTY_LINE.fullmatch(line)]
    if len(lines) == 1 and text.count(" | ") == text.count("|"):
        return text.replace(" | ", ";")
    if len(lines) < 2 or not expected.shape:
        return text
    if all(map(_BULLET.match, lines)):
        return _BULLET.sub("", text)
    if all(line.endswith("|") for line in lines):
        lines = [line.replace("|", " ") for line in lines if line.strip("|-: ")]
    return _table([line.split() for line in lines], expected) or "\n".join(lines)


def _table(rows: list[list[str]], expected: Expected) -> str:
    """Columns go where their headings put them. A row's heading stays, as its label."""
    if not rows:
        return ""
    header, *body = rows
    series = body if header[0].isidentifier() else rows  # pandas prints `0  4.47`, `1  −4.47`, …
    is_series = (len(series),) == expected.shape and {len(row) for row in series} == {2}
    if is_series and _counts_up([row[0] for row in series]):
        return "\n".join([header[-1], *(row[1] for row in body)])
    labels = [""] * len(body)
    if all(len(row) == len(header) + 1 for row in body):
        labels, body = [row[0] for row in body], [row[1:] for row in body]
        if _counts_up(header) and _counts_up(labels):  # a DataFrame with no names
            return "\n".join(map(" ".join, body))
    order = _column_order(header, expected.names) or _column_order(header, (tuple(labels),))
    if len(order) < 2 or any(len(row) != len(header) for row in body):
        return ""
    if not any(labels) and expected.shape == (len(body), len(body)) == (len(order), len(order)):
        body = [body[n] for n in order]  # the rows of a square matrix are in its columns' order
    lines = (" ".join(row[n] for n in order) for row in body)
    return "\n".join(f"{a}: {b}" if a else b for a, b in zip(labels, lines, strict=True))


def _column_order(header: list[str], names: Names) -> list[int]:
    """Where each column stands, if the headings name them all."""
    for scheme in schemes(names, len(header)):
        places = [place for name in header for place in places_in(name, scheme)[:1]]
        if sorted(places) == list(range(len(header))) and all(h[0].isalpha() for h in header):
            return [places.index(place) for place in range(len(header))]
    return []


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(first + n) for n in range(len(cells))] for first in (0, 1))


def unstacked(text: str) -> str:
    """On one line again, if it is a formula that was copied from a page."""
    if not _STACKED.search(text):
        return ""
    text = re.sub(r"(?<=λ)\n(?=\d)", "^", text)
    return text.replace("-\n", "-").replace("\n", " ")


def other_senses(text: str, expected: Expected) -> Iterator[str]:
    """What an answer may mean, if as it stands it has the wrong shape. Each is only a guess."""
    is_small = expected.kind in (Kind.SHARE, *DIRECTIONS)
    if THOUSANDS.search(text) and not is_small:
        yield THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    elif "." not in text:
        yield _DECIMAL_COMMA.sub(r"\1.\2", text)
    yield re.sub(r"(?<=\d) (?=[\d(][^ =]*=)", ", ", text)  # 48/4=12 100/4=25
    if expected.kind is Kind.POLYNOMIAL:  # λ² − S1λ + S2 = 0 where S1 = 10, S2 = 9
        named = dict(re.findall(r"\b(S\d) ?= ?(-?[\d.]+)", text))
        equation = re.sub(r"where(?:(?:,| and)? S\d ?= ?-?[\d.]+)+$", "", text.replace("\n", " "))
        yield re.sub(r"S\d", lambda name: f"({named.get(name[0], name[0])})", equation)
    elif expected.shape and not text.startswith("|"):
        yield re.sub(r"(?<=\d) are (?=\d)", " so ", text)  # the roots of λ² − 9 are 3, −3
        yield re.sub(r" //? (?!\(?n\b)|\|", ";", text)  # 5 4 / 4 5
        yield _ALL_DIVIDED.sub(r"(\1)/", text)
    if expected.kind is Kind.SCORES:
        yield _POINT_BEFORE_SCORE.sub("", text)
    if expected.kind in DIRECTIONS:  # 0.89 Maths + 0.45 Physics
        yield _WEIGHTED_SUM.sub(lambda terms: re.sub(_WEIGHT, r"\3: \1\2,", terms[0]), text)
