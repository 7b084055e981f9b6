"""Tokens cut into statements: the words that name a value, and the stretches of maths that give it.

A word always ends a stretch. It is never dropped, so its neighbours never multiply or subtract.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from eigenpaper.grader.read.words import LINKS, NOTHING, VALUE_ENDS, WORD, Tokens, is_letter
from eigenpaper.notation.evaluate import CONSTANTS
from eigenpaper.notation.parser.tokens import CLOSERS, NAME, NUMBER, OPENERS
from eigenpaper.pca import Kind

_MATHS = "maths"
_BREAKS = frozenset({*",;.\n⇒∴", "or"})
_OPERATORS = frozenset("+−×·/^±∓√'")
_JOINING = _OPERATORS - {"−", "√"} | set(",;|") | CLOSERS  # a letter beside one is maths
_RUN_TOGETHER = re.compile(r"\b(?!my +\w)([scm])?([xyz])([xyz])?(bar)?\b")  # Sxy, xbar, not "my"


class Statement(Struct, eq=False):
    """`mean x = 310/5 = 62 marks` has one label, two links and a trailing word."""

    after: str = ""  # the break before it, or a space if its label follows a value
    labels: list[str] = []  # parted where an = or a colon stood
    links: list[Tokens] = []
    trailing: str = ""
    is_doubtful: bool = False  # a dash or a colon in it may mean something else

    @property
    def words(self) -> list[str]:
        return " ".join([*self.labels, self.trailing]).split()

    @property
    def label(self) -> str:
        """The label that stands next to the value."""
        return self.labels[-1] if self.labels else ""

    @property
    def is_one_number(self) -> bool:
        return not any(is_list(link) or letters(link) for link in self.links)

    @property
    def is_percentage(self) -> bool:
        return self.links[-1][-1].kind == "%"


def statements_in(tokens: Tokens, kind: Kind) -> list[Statement]:
    """Words label the value that follows them. Where a break comes first, they trail the last."""
    statements = [Statement()]
    phrases = [""]  # the words since the last value. Each = or colon starts a new phrase
    end: tuple[str, Tokens] = ("∴", [])  # closes the last statement, as a "so" would
    for (before, _), (role, run) in pairwise([end, *_pieces(tokens, kind), end]):
        statement = statements[-1]
        if role == WORD:
            phrases[-1] = f"{phrases[-1]} {_spelt(run, kind)}".strip()
        elif role == _MATHS:
            if any(phrases) and statement.links:
                statement = Statement(" ")
                statements.append(statement)
            statement.labels += filter(None, phrases)
            _add_link(statement, run, before == WORD, kind)
            phrases = [""]
        elif role in LINKS - {":"} or (role in (":", "⇒") and phrases[-1]):
            phrases.append("")
        elif statement.links or role == "∴":  # the words before "so" name nothing after it
            # A sentence without a value speaks of the last one, unless it only follows from it.
            stands_alone = statement.links or statement.after == "⇒" or len(statements) == 1
            described = statement if stands_alone else statements[-2]
            described.trailing, phrases = " ".join([described.trailing, *phrases]), [""]
            statements.append(Statement(role.replace("∴", "⇒"), is_doubtful=role == ":"))
        elif role in ("⇒", "or") and not any(phrases):
            statement.after = role
        elif role in (",", ".") and phrases[-1] and not run[0].spaced:  # "and" is a spaced comma
            phrases[-1] += " ,"
    return statements


def _spelt(tokens: Tokens, kind: Kind) -> str:
    """In lower case, with a subscript or a bar as a word of its own."""
    text = " ".join(f"{t.text} {t.subscript}" for t in tokens if t.text not in "()[]{}|,")
    text = text.lower().replace("\u0304", " bar").replace("\u0302", "").replace(",", " ")
    text = re.sub(r"\b(\d)(\d)\b", r"\1 \2", text) if kind is Kind.MATRIX else text  # C₁₂
    return " ".join(_RUN_TOGETHER.sub(r"\1 \2 \3 \4", text).split())


def letters(link: Tokens) -> set[str]:
    """The names in a stretch of maths that stand for no known number."""
    names = {token.text.lower() + token.subscript for token in link if token.kind == NAME}
    return names - CONSTANTS.keys() - {"diag", "norm"}


def is_list(link: Tokens) -> bool:
    kinds = {token.kind for token in link}
    return "[" in kinds or not (kinds.isdisjoint(OPENERS) or kinds.isdisjoint(",;"))


def _pieces(tokens: Tokens, kind: Kind) -> Iterator[tuple[str, Tokens]]:
    """Runs of words, runs of maths, and the signs of equality and breaks between them."""
    runs = [("", []), *_runs(tokens), ("", [])]
    for (before, _), (role, run), (following, _) in zip(runs, runs[1:], runs[2:], strict=False):
        if role != _MATHS:
            runs_on = following == "=" or (following in LINKS and role != ",")  # onto a new line
            if not (role in _BREAKS and runs_on):
                yield role, run
        elif kind is Kind.POLYNOMIAL or _is_formula(run, following in LINKS):
            is_side = kind is Kind.POLYNOMIAL and before == "=" and is_letter(run[0])  # λ² = λ
            yield _MATHS if is_side else _role_of(run), run
        else:
            parts = (list(part) for _, part in groupby(run, is_letter))
            yield from ((_role_of(part), part) for part in parts)


def _add_link(statement: Statement, run: Tokens, follows_word: bool, kind: Kind) -> None:
    """In `x - 62` and `x-62` the dash parts a label from its value. In `x -62` it is a sign."""
    if run[0].kind == "−":
        dash, following = run[:2]
        is_pause = follows_word and dash.text == "-" and (following.spaced or not dash.spaced)
        run = run[1:] if is_pause else run
        # Nobody negates a share, an eigenvalue or a whole list with a dash after its name.
        is_plain = is_pause and (kind in (Kind.SHARE, Kind.VALUES) or is_list(run))
        statement.is_doubtful |= (follows_word or following.spaced) and not is_plain
    statement.is_doubtful |= run[-1].kind == "−"
    statement.links.append(run[:-1] if run[-1].kind == "−" else run)


def _runs(tokens: Tokens) -> list[tuple[str, Tokens]]:
    """Nothing within brackets or bars is a break."""
    runs: list[tuple[str, Tokens]] = []
    depth, in_bars = 0, False
    for token in tokens:
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        in_bars ^= token.kind == "|"
        parts_values = token.kind in LINKS | _BREAKS and not (depth or in_bars)
        role = token.kind if parts_values or token.kind == WORD else _MATHS
        if not runs or runs[-1][0] != role:
            runs.append((role, []))
        runs[-1][1].append(token)
    return runs


def _role_of(run: Tokens) -> str:
    """Bare letters are a label, and so is what is left of `km/h` or `λ₁/total` beside a word."""
    kinds = [token.kind for token in run]
    if NUMBER in kinds or any(token.text.lower() in CONSTANTS for token in run):
        return _MATHS
    is_dangling = kinds[0] in _OPERATORS - {"−", "√"} or kinds[-1] in _OPERATORS - {"'"}
    return _MATHS if NAME in kinds and not is_dangling and set(kinds) != {NAME} else WORD


def _is_formula(run: Tokens, linked: bool) -> bool:
    """The x of `x 62`, `62 x` and `x - 62` is a label. That of `2x` and `x - 62 =` is maths."""
    padded = [NOTHING, *run, NOTHING]
    has_dash = []
    for index, token in enumerate(run):
        before, after = padded[index], padded[index + 2]
        if is_letter(token):
            has_coefficient = before.kind in VALUE_ENDS and not token.spaced
            follows_operator = before.kind in _OPERATORS and (index > 1 or before.kind != "−")
            if has_coefficient or follows_operator or _JOINING & {before.kind, after.kind}:
                return True
            has_dash.append(after.kind == "−")
    # In `x - 62 y - 55` every letter has a dash of its own. In `2 i - 3 j` the last has none.
    return any(has_dash) and (linked or not has_dash[-1])
