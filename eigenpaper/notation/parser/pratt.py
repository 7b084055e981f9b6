"""Tokens to a tree, by precedence: lists, relations, sums, products, fractions, powers."""

from collections.abc import Sequence

from eigenpaper.notation.parser.errors import MAX_DEPTH, NotationError
from eigenpaper.notation.parser.tokens import END, FUNCTION, NAME, NUMBER, OPENERS, QUOTED, Token
from eigenpaper.notation.tree import (
    Call,
    Grid,
    Group,
    Listing,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Signed,
    Suffixed,
    Sum,
    Symbol,
    Text,
)
from eigenpaper.notation.walk import walk

SIGNS = frozenset("+−±∓")
RELATIONS = frozenset("=≈≠<>≤≥⇒")
TRANSPOSE = Text("T")

_BRACKETS = {**OPENERS, "|": "|", "‖": "‖"}
_STARTS = frozenset({NUMBER, NAME, FUNCTION, QUOTED, "√", *_BRACKETS})
_ROW_ENDS = frozenset(";\n")
_ITEM_ENDS = frozenset({END, *",;\n)]}"})
_SUFFIXES = frozenset("'°^")
_FOLLOWERS = _STARTS | {"/", "%"}
_ONE = Number("1")
_END = Token(END, "")


def parse_tokens(
    tokens: Sequence[Token], parted: range = range(0), mixed_numbers: bool = True
) -> Node:
    """`parted` holds the depths of brackets at which a space parts entries, as in `[1 -2]`."""
    return _Parser(tokens, parted, mixed_numbers).listing("", END)


class _Parser:
    def __init__(self, tokens: Sequence[Token], parted: range, mixed_numbers: bool) -> None:
        self.ahead = [_END, _END, _END, *reversed(tokens)]  # the next token is the last
        self.take = self.ahead.pop
        self.parted = parted
        self.mixed_numbers = mixed_numbers
        self.closer = END
        self.level = 0  # of brackets
        self.spaces_part = False
        self.depth = 0

    def stopped(self) -> NotationError:
        if self.ahead[-1] is _END:
            return NotationError("unfinished")
        following = (" " * t.spaced + t.text for t in self.ahead[-2:-7:-1])
        return NotationError("stopped", self.ahead[-1].text + "".join(following))

    def listing(self, opener: str, closer: str) -> Node:
        outside = self.closer, self.spaces_part
        self.closer, self.spaces_part = closer, self.level in self.parted
        self.level += 1
        rows = self.rows(closer)
        self.level -= 1
        self.closer, self.spaces_part = outside
        brackets = opener and opener + self.take().kind
        if len(rows) > 1:
            return Grid(tuple(map(tuple, rows)), "||" if opener == "|" else "[]")
        if len(items := rows[0]) > 1:
            return Listing(tuple(items), brackets)
        return Group(items[0], brackets) if opener else items[0]

    def rows(self, closer: str) -> list[list[Node]]:
        """A comma may end a row, and a row's end the whole. Empty lines count for nothing."""
        rows: list[list[Node]] = []
        row: list[Node] = []
        while (kind := self.ahead[-1].kind) != closer or not rows:
            if kind == "\n" or (kind == ";" and row):
                row = []
                self.take()
                continue
            if not row:
                rows.append(row)
            if kind == NUMBER and self.ahead[-2].kind in _ITEM_ENDS:  # as most entries are
                row.append(Number(self.take().text))
            elif (
                kind == "−" and self.ahead[-2].kind == NUMBER and self.ahead[-3].kind in _ITEM_ENDS
            ):
                row.append(Signed(self.take().kind, Number(self.take().text)))
            else:
                row.append(self.relation())
            if (kind := self.ahead[-1].kind) == ",":
                self.take()
            elif not (
                kind == closer or kind in _ROW_ENDS or (self.spaces_part and self.ahead[-1].spaced)
            ):
                raise self.stopped()
        return rows

    def relation(self) -> Node:
        first = self.sum()
        if self.ahead[-1].kind not in RELATIONS:
            return first
        sides, signs = [first], []
        while self.ahead[-1].kind in RELATIONS:
            signs.append(self.take().kind)
            sides.append(self.sum())
        return Relation(tuple(sides), tuple(signs))

    def sum(self) -> Node:
        first = self.term()
        if self.ahead[-1].kind not in SIGNS:
            return first
        terms = [first]
        while self.ahead[-1].kind in SIGNS:
            if self.spaces_part and self.ahead[-1].spaced and not self.ahead[-2].spaced:
                break
            term = self.term()
            terms.append(term.body if type(term) is Signed and term.sign == "+" else term)
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def term(self) -> Node:
        if self.ahead[-1].kind in SIGNS:
            self.descend()
            node: Node = Signed(self.take().kind, self.term())
            self.depth -= 1
            return node
        depth = self.depth
        node = self.fraction()
        while self.ahead[-1].kind in ("×", "·"):
            sign = self.take().kind
            factor = self.term() if self.ahead[-1].kind in SIGNS else self.fraction()
            if isinstance(node, Product) and node.sign == sign:
                node = Product((*node.factors, factor), sign)
            else:
                self.descend()
                node = Product((node, factor), sign)
        self.depth = depth
        return node

    def fraction(self) -> Node:
        """Factors side by side, and the fraction bars among them."""
        first = self.power()
        if self.ahead[-1].kind not in _FOLLOWERS:
            return first
        factors = [first]
        while (token := self.ahead[-1]).kind in _FOLLOWERS:
            if token.kind == "/":
                self.descend()
                self.take()
                factors = [Quotient(_bare(_product(factors)), _bare(self.operand()))]
            elif token.kind == "%":
                self.take()
                return Suffixed(_product(factors), "%")
            elif token.kind == self.closer:
                break
            elif token.kind == NUMBER and (mixed := self.mixed_number(factors)):
                factors = [mixed]
            elif token.spaced and self.spaces_part:
                break
            elif token.kind == NUMBER and isinstance(factors[-1], Number | Root | Quotient):
                raise self.stopped()
            else:
                factors.append(self.power())
                if isinstance(factors[-2], Quotient) and _could_divide(factors[-1], token):
                    raise NotationError("ambiguous-fraction")
        return _product(factors)

    def mixed_number(self, before: list[Node]) -> Node | None:
        """8 1/2, once the 8 has been read."""
        top, bar, bottom = self.ahead[-1].text, self.ahead[-2].kind, self.ahead[-3].text
        match before:
            case [Number(whole)] if self.mixed_numbers and bar == "/":
                if (whole + top + bottom).isdecimal() and float(top) < float(bottom or 0):
                    for _ in range(3):
                        self.take()
                    return Group(Sum((before[0], Quotient(Number(top), Number(bottom)))))
        return None

    def operand(self) -> Node:
        """What a fraction bar, a root or an exponent reaches without brackets."""
        if self.ahead[-1].kind == NUMBER and self.ahead[-2].kind not in _SUFFIXES:
            return Number(self.take().text)
        self.descend()
        signed = self.ahead[-1].kind in SIGNS
        node = Signed(self.take().kind, self.operand()) if signed else self.power()
        self.depth -= 1
        return node

    def power(self) -> Node:
        node = Number(self.take().text) if self.ahead[-1].kind == NUMBER else self.atom()
        if self.ahead[-1].kind not in _SUFFIXES:
            return node
        suffix = self.take().kind
        if suffix == "°":
            return Suffixed(node, suffix)
        return Power(node, TRANSPOSE if suffix == "'" else _bare(self.operand(), "(){}"))

    def atom(self) -> Node:
        if self.ahead[-1].kind not in _STARTS:
            raise self.stopped()
        token = self.take()
        if token.kind == NAME:
            return self.named(token)
        if token.kind == QUOTED:
            return Text(token.text)
        if token.kind in _BRACKETS:
            self.descend()
            node = self.listing(token.kind, _BRACKETS[token.kind])
            self.depth -= 1
            return node
        bracketed = self.ahead[-1].kind in OPENERS
        body = _bare(self.atom(), "()[]{}") if bracketed else self.operand()
        if token.kind == FUNCTION:
            return Call(token.text, (body,))
        if body == _ONE and self.ahead[-1].kind == "/" and not bracketed:
            raise NotationError("ambiguous-fraction")
        return Root(body)

    def named(self, token: Token) -> Node:
        name = token.text.rstrip("\u0302\u0304")
        if name == "det" and self.ahead[-1].kind == "[":
            body = self.atom()
            return Grid(body.rows, "||") if isinstance(body, Grid) else Call(name, (body,))
        if (
            len(name) > 1
            and self.ahead[-1].kind == "("
            and not (self.ahead[-1].spaced or token.subscript)
        ):
            body = self.atom()
            return Call(name, body.items if isinstance(body, Listing) else (_bare(body),))
        return Symbol(name, token.subscript, token.text[len(name) :])

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise NotationError("too-deep")


def _product(factors: list[Node]) -> Node:
    return Product(tuple(factors)) if len(factors) > 1 else factors[0]


def _bare(node: Node, needless: str = "()") -> Node:
    while type(node) is Group and node.brackets in needless:
        node = node.body
    return node


def _could_divide(factor: Node, start: Token) -> bool:
    """Might the √2 of 1/2√2 lie under the bar? A vector or a letter cannot."""
    if start.spaced and start.kind in OPENERS:
        return False
    return not any(isinstance(node, Symbol | Listing | Grid) for node in walk(factor))
