"""The lesson's formulas in letters, beyond those that a worked solution states."""

from eigenpaper.generator.working.symbols import component, dot
from eigenpaper.notation.build import add, equal
from eigenpaper.notation.parser import parse
from eigenpaper.notation.tree import Grid, Symbol

COVARIANCE_MATRIX = parse("[Var(x), Cov(x, y); Cov(x, y), Var(y)]")
SCORE = parse("t = (x − x̄, y − ȳ) · (a, b) = a (x − x̄) + b (y − ȳ)")
VARIANCE_ALONG = parse("a^2 Var(x) + 2 a b Cov(x, y) + b^2 Var(y) = u · (C u)")
PROOF = parse(
    "u · (C u) = (p u_1 + q u_2) · (p λ_1 u_1 + q λ_2 u_2)"
    " = p^2 λ_1 + q^2 λ_2 = λ_1 − q^2 (λ_1 − λ_2)"
)
QUADRATIC = parse("λ^2 − trace(C) λ + det(C) = 0")
REBUILT = equal(parse("(x̂, ŷ)"), add(parse("(x̄, ȳ)"), dot(Symbol("t"), component(1))))
STANDARDISED = parse("z = (x − x̄)/σ")
CORRELATION = parse("Cov(x, y)/√(Var(x) Var(y))")
REGRESSION_SLOPE = parse("Cov(x, y)/Var(x)")
CUBIC = parse("λ^3 − S_1 λ^2 + S_2 λ − S_3 = 0")
DETERMINANT_OF_THREE = equal(
    Grid(tuple(tuple(map(Symbol, row)) for row in ("abc", "def", "ghi")), "||"),
    parse("a (e i − f h) − b (d i − f g) + c (d h − e g)"),
)
