"""A teacher's LaTeX as a formula tree, for printing.

A student's answer is read for its value, and must make sense. This is read only for its layout, so
it may hold whatever a textbook prints: sums, sets, norms, and brackets that do not match.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.notation.latex_symbols import (
    ACCENTS,
    ALPHABETS,
    COMMANDS,
    OPERATORS,
    in_alphabet,
)
from eigenpaper.notation.parser.errors import MAX_DEPTH
from eigenpaper.notation.tree import (
    MINUS,
    Grid,
    Group,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Scripted,
    Signed,
    Suffixed,
    Symbol,
    Text,
)

NOTHING = Text("")

_TOKEN = re.compile(
    r"\\(?:text(?:rm|bf|it)?|mbox|operatorname\*?|mathrm) *\{[^{}\\]*\}"
    r"|\\begin *\{array\} *\{[lcr| ]*\}|\\(?:begin|end) *\{\w+\*?\}"
    r"|\\(?:left|right) *\.|\\\\(?:\[[\d.]+\w\w\])?|\\[A-Za-z]+|\\.|\.\.\.|\|\|"
    r"|\ue000\d+\ue001|[\u0900-\u0dff]+|\S"
)
_UNSEEN = re.compile(
    r"\\(?:(?:left|right) *\.?|[Bb]igg?[lr]?|(?:display|text)style"
    r"|(?:no)?limits|math(?:it|sf|rm)|!)"
)
_OTHER_NAMES = {
    **{f"\\{name}": character for name, character in COMMANDS.items()},
    "\\leq": "≤",
    "\\geq": "≥",
    "\\neq": "≠",
    "\\lt": "<",
    "\\gt": ">",
    "\\colon": ":",
    "\\implies": "⇒",
    "\\iff": "⇔",
    "\\rightarrow": "→",
    "\\varnothing": "∅",
    "\\varepsilon": "ε",
    "\\varphi": "φ",
    "\\ast": "∗",
    "*": "∗",
    "-": MINUS,
    "\\dots": "…",
    "...": "…",
    "\\prime": "′",
    "'": "′",
    "\\%": "%",
    **dict.fromkeys(("\\top", "\\intercal", "⊤"), "\\text{T}"),
    **dict.fromkeys(("\\|", "||", "\\Vert", "\\lVert", "\\rVert"), "‖"),
    **dict.fromkeys(("\\vert", "\\lvert", "\\rvert"), "|"),
    **dict.fromkeys(("\\dfrac", "\\tfrac"), "\\frac"),
    **dict.fromkeys(("\\boldsymbol", "\\bm"), "\\mathbf"),
    "\\overline": "\\bar",
    "\\widehat": "\\hat",
    "\\widetilde": "\\tilde",
    **dict.fromkeys(("\\,", "\\;", "\\:", "\\ ", "~"), "\\text{ }"),
    **dict.fromkeys(("\\quad", "\\qquad"), "\\text{   }"),
}
_FUNCTION = re.compile(r"\\(det|dim|ker|tr|rank|(?:arg)?m(?:ax|in)|arg|lim|exp|log|ln|sin|cos|tan)")
_BETWEEN = frozenset({*OPERATORS.values(), *"=<>+,:;", MINUS})
_PREFIXES = frozenset({"+", MINUS, "±", "∓"})
_OPENERS = frozenset({"(", "[", "\\{", "⟨"})
_CLOSERS = frozenset({")", "]", "\\}", "⟩"})
_BARS = frozenset("|‖")
_ENDS = frozenset({"", "}", "&", "\\\\", "\\end"})
_GRID_BRACKETS = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "matrix": "[]", "array": "[]"}


def typeset(latex: str, inserted: Callable[[str], Node] = Text) -> Node:
    """`inserted` gives the formula for a slot, where a template has set a value aside."""
    tokens = [_spelt(token) for token in _TOKEN.findall(latex) if not _UNSEEN.fullmatch(token)]
    reader = _Reader(latex, ["", *reversed(tokens)], inserted)
    node = reader.row()
    if reader.next:
        raise reader.fault(f"has a {reader.next} that belongs to nothing", "remove it")
    return node


def _spelt(token: str) -> str:
    """One spelling for each thing."""
    if token.startswith("\\end"):
        return "\\end"
    return "\\\\" if token.startswith("\\\\") else _OTHER_NAMES.get(token, token)


@dataclass
class _Reader:
    latex: str
    ahead: list[str]  # the next token is the last, and "" is the end
    inserted: Callable[[str], Node]
    depth: int = 0

    @property
    def next(self) -> str:
        return self.ahead[-1]

    def fault(self, what: str, mend: str) -> UserError:
        return UserError(f"The formula ${self.latex[:60]}$ {what}; {mend}.")

    def expect(self, tokens: Collection[str], name: str) -> str:
        if self.next not in tokens:
            raise self.fault(f"lacks a closing {name}", "add it")
        return self.ahead.pop()

    def row(self, ends: Collection[str] = ()) -> Node:
        """Runs of things side by side, and the operators between the runs."""
        sides, signs = [self.run(ends)], []
        while self.next in _BETWEEN:
            signs.append(self.ahead.pop())
            sides.append(self.run(ends))
        if sides == [NOTHING, NOTHING]:  # an operator alone, as in x^+
            return Symbol(signs[0])
        return Relation(tuple(sides), tuple(signs)) if signs else sides[0]

    def run(self, ends: Collection[str]) -> Node:
        sign = self.ahead.pop() if self.next in _PREFIXES else ""
        factors: list[Node] = []
        while not (self.next in _BETWEEN or self.next in _ENDS or self.next in ends):
            is_a_word = bool(_FUNCTION.fullmatch(self.next)) or "operatorname" in self.next
            if is_a_word and factors:
                factors.append(Text(" "))
            factors.append(self.scripted(self.number() or self.atom()))
            if is_a_word and self.next not in _OPENERS:
                factors.append(Text(" "))
        run = Product(tuple(factors)) if len(factors) > 1 else next(iter(factors), NOTHING)
        return Signed(sign, run) if sign else run

    def number(self) -> Node | None:
        digits = ""
        while self.next.isdecimal() or (self.next == "." and self.ahead[-2].isdecimal()):
            digits += self.ahead.pop()
        return Number(digits) if digits else None

    def scripted(self, base: Node) -> Node:
        scripts: dict[str, Node] = {}
        while self.next in ("_", "^"):
            if (mark := self.ahead.pop()) in scripts:
                raise self.fault(f"has {mark} twice on one thing", "group it with { }")
            scripts[mark] = self.atom()
        below, above = scripts.get("_"), scripts.get("^")
        if below:
            return Scripted(base, below, above)
        if above == Symbol("∘"):
            return Suffixed(base, "°")
        return Power(base, above) if above else base

    def atom(self) -> Node:
        if self.next in _ENDS or self.next in ("_", "^"):
            raise self.fault("has something missing", "look beside each _, ^ and command")
        if self.depth > MAX_DEPTH:
            raise self.fault("has too many brackets inside one another", "simplify it")
        self.depth += 1
        node = self._atom(self.ahead.pop())
        self.depth -= 1
        return node

    def _atom(self, token: str) -> Node:
        if token == "{":
            body = self.row()
            self.expect(["}"], "}")
            return body
        if token in _OPENERS:
            return self.fenced(token, _CLOSERS)
        if token in _BARS and self._is_closed(token):
            return self.fenced(token, [token])
        if token in _CLOSERS:
            raise self.fault(f"has a {token} that closes nothing", "add its opening bracket")
        if token.startswith("\\"):
            return self.command(token)
        if token.startswith("\ue000"):
            return self.inserted(token)
        return Number(token) if token.isdecimal() else Symbol(token)

    def fenced(self, opener: str, closers: Collection[str]) -> Node:
        is_bare_grid = bool(re.match(r"\\begin *\{(array|matrix)", self.next))
        body = self.row(closers)
        brackets = opener[-1] + self.expect(closers, "bracket")[-1]
        if is_bare_grid and isinstance(body, Grid) and brackets in _GRID_BRACKETS.values():
            return replace(body, brackets=brackets)
        return Group(body, brackets)

    def _is_closed(self, bar: str) -> bool:
        """The bar of P(A | B) has no partner within its brackets."""
        depth = 0
        for token in reversed(self.ahead):
            if token == bar and not depth:
                return True
            depth += (token in _OPENERS or token == "{") - (token in _CLOSERS or token == "}")
            if depth < 0:
                break
        return False

    def command(self, token: str) -> Node:
        name, _, argument = token[1:].removesuffix("}").partition("{")
        if name.startswith("begin"):
            return self.grid(argument.partition("}")[0])
        if token.endswith("}") or _FUNCTION.fullmatch(token):
            return Text(argument if token.endswith("}") else name)
        if name == "frac":
            return Quotient(self.atom(), self.atom())
        if name == "sqrt" and self.next != "[":
            return Root(self.atom())
        if name in ALPHABETS:
            return _in_alphabet(self.atom(), name)
        if name in ACCENTS:
            if not isinstance(letter := self.atom(), Symbol):
                raise self.fault(f"has {token} over more than a letter", "put it on one letter")
            return replace(letter, accent=ACCENTS[name])
        raise self.fault(f"uses {token}, which is not known here", "write it another way")

    def grid(self, environment: str) -> Node:
        if environment not in _GRID_BRACKETS:
            raise self.fault(f"uses {environment}", "use pmatrix, bmatrix or vmatrix")
        rows = [[self.row()]]
        while (mark := self.expect(["&", "\\\\", "\\end"], "\\end")) != "\\end":
            if mark == "&":
                rows[-1].append(self.row())
            elif self.next != "\\end":
                rows.append([self.row()])
        if len(set(map(len, rows))) > 1:
            raise self.fault("has rows of different lengths", "give each as many & as the others")
        return Grid(tuple(map(tuple, rows)), _GRID_BRACKETS[environment])


def _in_alphabet(node: Node, command: str) -> Node:
    match node:
        case Symbol(name) | Number(name):
            letters = "".join(in_alphabet(character, command) for character in name)
            return Symbol(letters, accent=getattr(node, "accent", ""))
        case Product(factors):
            return Product(tuple(_in_alphabet(factor, command) for factor in factors))
        case Scripted(base) | Power(base):
            return replace(node, base=_in_alphabet(base, command))
    return node
