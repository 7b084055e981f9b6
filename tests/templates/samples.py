"""Documents that between them hold every kind of block, formula and awkward text."""

import random

from eigenpaper.notation.blocks import (
    PAGE,
    PAGES,
    Beside,
    Booklet,
    Chart,
    Choices,
    Code,
    Document,
    Fold,
    Formulas,
    Heading,
    Item,
    Line,
    Literal,
    Masthead,
    Paragraph,
    Scatter,
    Series,
    Space,
    Strong,
    Table,
)
from eigenpaper.notation.tree import (
    Call,
    Grid,
    Group,
    Listing,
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

NAMES = "क्षितिज শ্রেয়া ਪ੍ਰੀਤ શ્રુતિ ପ୍ରିୟା ஸ்ரீநிதி లక్ష్మి ಕೃಷ್ಣ ശ്രീജ ᱥᱟᱱᱛᱟᱲ ꯃꯩꯇꯩ عائشہ خان"
AWKWARD = '#x $y$ <b>&amp; \\end{document} "q" `r` *s* _t_ @u // ]] }{ %~^ -- 😀 \x00\x1b\ud800 end'


def n(value):
    return Signed("−", n(-value)) if value < 0 else Number(str(value))


def equal(*sides):
    return Relation(sides, ("=",) * (len(sides) - 1))


def say(*spans):
    return Paragraph(spans)


def document(*blocks, **options):
    footer = f"Set A · Page {PAGE} of {PAGES}"
    return Document("A title", options.pop("lang", "en"), (Booklet(blocks, footer),), **options)


LAMBDA = Symbol("λ")
HALF_ROOT = Quotient(n(1), Root(n(2)))
MATRIX = Grid(((n(5), n(-4)), (n(-4), Quotient(n(8), n(3)))))
SQUARES = Sum(tuple(Power(Group(n(k)), n(2)) for k in range(-20, 0)))
LONG = equal(
    Call("Var", (Symbol("x"),)), Product((Quotient(n(1), n(20)), Group(SQUARES, "[]"))), n(9)
)
FORMULAS = (
    equal(Symbol("x", accent="\u0304"), Quotient(Sum((n(68), n(66), n(-64))), n(4))),
    equal(Symbol("v", "1", "\u0302"), Product((HALF_ROOT, Grid(((n(1),), (n(-1),)))))),
    equal(Call("det", (Sum((Symbol("C"), Signed("−", Product((LAMBDA, Symbol("I")))))),)), n(0)),
    equal(Grid(((Sum((n(5), Signed("−", LAMBDA))), n(4)), (n(4), n(5))), "||"), n(0)),
    Relation((Symbol("PC", "1"), Listing((HALF_ROOT, Signed("−", HALF_ROOT)))), ("≈",)),
    Relation((Group(Symbol("v"), "‖‖"), Group(n(-3), "||"), Suffixed(n(90), "%")), ("≤", "≠")),
    Product((Power(Symbol("X"), Text("T")), Power(Symbol("s", "xy"), n(2))), "×"),
    equal(Text("total variance"), Call("cos", (Suffixed(n(45), "°"),)), Number("1.4e+01")),
)
TABLE = Table(
    (("Student",), ("A",), ("B",), ("C",)),
    (
        (("Height, ", Symbol("x")), ("68",), ("66",), (n(-4),)),
        (("Mass",), ("8",), ("6",), (HALF_ROOT,)),
    ),
)
SCATTER = Scatter(
    "Four points that rise to the right",
    "Height (cm)",
    "Mass (kg)",
    (Series(((68, 68), (66, 64), (64, 66), (62, 62)), labels=tuple("ABCD")),),
    (Line((65, 65), (1, 1), "PC1"), Line((65, 65), (1, -1), "PC2", dashed=True)),
)
SCREE = Chart("A scree plot", "Component", "Eigenvalue", ("PC1", "PC2", "PC3"), (4.2, 0.24, 0.08))


def cloud(count):
    rng = random.Random(1)
    series = (
        Series(tuple((rng.gauss(3 * k, 1), rng.gauss(k, 0.6)) for _ in range(count // 4)), name)
        for k, name in enumerate(("setosa", "versicolor", "virginica", "others"))
    )
    return Scatter("Four groups", "PC1", "PC2", tuple(series))


def everything():
    wide = Table(
        (("Row",), *((f"Column {k}",) for k in range(16))),
        ((("first",), *((f"{k * 1234.5}",) for k in range(16))),),
    )
    prose = Table(
        (("Part",), ("Answer",), ("Advice",)),
        ((("Q1",), (LONG,), ("Subtract the mean from each value before you multiply. " * 3,)),),
        prose=True,
    )
    steps = (
        Item("", (say("Put in the numbers:"), Formulas((LONG,))), "½"),
        Item("", (Formulas((equal(Symbol("s"), Quotient(SQUARES, n(20))),)),), "1½"),
    )
    return document(
        Masthead(
            "Principal components",
            "Green Valley School",
            "Class XII",
            (("Time: 3 hours", f"{PAGES} pages", "Maximum marks: 80"),),
            (("Name", ""), ("Roll", ""), ("Set", "A")),
        ),
        Heading(("Section A",)),
        Item(
            "1.",
            (
                say("Which is a unit vector?"),
                Choices(("(A)", "(B)", "(C)", "(D)"), ((HALF_ROOT,), ("two",), (MATRIX,), (n(4),))),
            ),
            "1",
            whole=True,
        ),
        Item(
            "2.",
            (
                say(
                    "The matrix ",
                    MATRIX,
                    " is ",
                    Strong("symmetric"),
                    ". Which is true of it? " * 5,
                ),
                Choices(
                    ("(A)", "(B)"),
                    (
                        ("Both are true, and the reason explains the assertion fully.",),
                        ("Neither.",),
                    ),
                ),
            ),
            "1",
        ),
        Item("10.", (TABLE, Item("(a)", (Formulas(FORMULAS),), "2"), Item("(b)", steps), Space(1))),
        Heading(("Figures",), 2),
        Item("11.", (Beside((Item("(a)", (say("Read the plot. " * 9),), "3"), SCREE), SCATTER),)),
        cloud(152),
        Chart("Marks by part", "Part", "Share (%)", ("Q1", "Q2(a)", "Q3"), (80, 35, 0), bars=True),
        wide,
        prose,
        Fold(("Hint",), (Paragraph(("You typed ", Literal("1/sqrt(2)"), "."), aside=True),)),
        Code("import numpy as np\nif x:\n    print(x @ v)  # scores"),
    )


def awkward(text):
    """`text` in every place that takes text."""
    figure = Scatter(text, text, text, (Series(((0, 0), (1, 1)), text, (text, text)),))
    blocks = (
        Masthead(text, text, text, ((text, text),), ((text, text),)),
        Heading((text,)),
        Item("1.", (say(text, Strong(text), Literal(text), Text(text), Symbol("x", text)),), "1"),
        Formulas((equal(Quotient(Text(text), n(2)), Symbol(text)),)),
        Table(((text,),), (((text,),), ((text,),))),
        Choices(("(A)", "(B)"), ((text,), (text,))),
        Code(text),
        figure,
    )
    return Document(text, "en", (Booklet(blocks, text),))


def hindi():
    plot = Scatter(
        "बिंदु आलेख", "ऊँचाई (सेमी)", "द्रव्यमान", (Series(((0, 0), (4, 3)), "विद्यार्थी", ("क्षमा", "श्री")),)
    )
    return document(
        Masthead("मुख्य घटक विश्लेषण", fields=(("नाम", NAMES),)),
        Item(
            "1.",
            (
                say(
                    "सहप्रसरण आव्यूह ",
                    MATRIX,
                    " के ",
                    Strong("अभिलक्षणिक मान"),
                    " (eigenvalues) ज्ञात कीजिए। " * 4,
                ),
            ),
            "2",
        ),
        Formulas((equal(Text("प्रसरण"), Quotient(Text("वर्गों का योग"), Symbol("n"))),)),
        say(NAMES),
        plot,
        lang="hi",
    )
