"""The words that may stand around a value. Any other word there makes the answer unreadable."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLER = _words(
    """the an of for in on at along with its it their they this that these those we my our get got
    have has gives given be will would can should about approx approximately around nearly roughly
    exactly only just either once now finally final required respectively resp
    ans answer answers sol soln solution result value values sir mam maam madam ok maybe probably
    first second third fourth fifth last largest smallest larger smaller highest lowest max min top
    mean means average averages avg bar xbar ybar zbar sample population variance variances var
    covariance cov correlation matrix characteristic char equation eqn eq polynomial poly
    eigen eigenvalue eigenvalues eigenvector eigenvectors eigval eigvals eigvec roots zeros real
    vector vectors unit normalised normalized normalising normalizing after direction axis
    principal component components pc pcs score scores projection projections projected point
    points row rows column columns student data centred centered standardised standardized
    explained explains explain captures captured accounts retains retained keep keeps kept share
    proportion percentage fraction ratio total information trace determinant slope error length
    standard deviation deviations sd distinct needed positive sign may flipped where while
    whereas as also here from using taking taken take calculated obtained found corresponding
    associated dimension dimensions reduced new variable feature spread
    alone itself almost close nearest simplified simplifying solving substituting putting clearly
    since because let say lets am find come comes gets become becomes came out up
    descending ascending decreasing increasing order ordered sorted dominant leading major minor
    biggest bigger greatest main other another next same form terms term decimal rationalised
    simple single obs above below no
    variation variability dataset set table entries entry elements element diagonal symmetric
    centroid centre center coordinates coordinate weights loadings coefficients latent spectrum
    decomposition
    preserved preserves covers covered contributes contribution represents describes carries holds
    transformed observation observations person height weight magnitude sum product overall
    correct okay fine valid acceptable possible works work do does there you sorry thanks thank
    okk hope guess ig
    mg ml kl litre liters meter metre inch inches feet ft kwh kmph quintal quintals tonnes tons
    hectares acres hour minute day week weeks month months year people wickets rebounds
    assists books steps calories kcal bpm celsius dollars
    marks mark units cm mm km kg gm grams metres meters litres hours hrs hr minutes mins sec
    seconds years yrs days runs goals rs rupees inr sq
    उत्तर है हैं लगभग का की के माध्य मान आइगेन अभिलाक्षणिक सदिश इकाई आव्यूह सहप्रसरण प्रसरण
    पहला दूसरा प्रथम द्वितीय कुल औसत हल होगा होंगे होगी में को से लिए मूल क्रमशः सेमी किग्रा रुपये
    मात्रक स्कोर सारणिक अनुरेख सहसंबंध गुणांक मानक विचलन मानकीकृत केंद्रित हिस्सा परिमाण ढाल भारण
    hoga honge aaya mein se karta any eg
    समीकरण अंक मुख्य घटक hai hain ka ki ke lagbhag"""
)
# A negation, a bound or a range is readable, and is not the answer.
DENIALS = _words(
    """not never neither nor except isn isnt aren arent cannot wrong incorrect false nahi nahin
    नहीं न"""
)
# These bound a value only when they stand at it: "above 0.8", but "from the matrix above".
BOUNDS = _words("< > ≤ ≥ ≠ between most least less more greater than below above under")
# In a label, these would make it the name of something other than what was asked.
CHANGES = _words(
    """half double twice thrice negative minus inverse reciprocal opposite perpendicular log exp
    thousand lakh lakhs crore million lost unexplained remaining"""
)
NORMALISING = _words("unit normalised normalized normalising normalizing इकाई मात्रक")

# Labels of what is worked out on the way to an answer.
WORKING = _words("total sum product trace tr det determinant discriminant length norm magnitude n")

SIGNS = {
    **dict.fromkeys(("is", "are", "equals", "equal", "was", "were", "बराबर"), "="),
    **dict.fromkeys(("and", "aur", "और", "तथा", "एवं", "व"), ","),
    **dict.fromkeys(("आणि", "ও", "এবং", "અને", "ਅਤੇ", "மற்றும்", "మరియు", "ಮತ್ತು"), ","),
    **dict.fromkeys(("or", "ya", "या", "अथवा"), "or"),
    **dict.fromkeys(("percent", "pct", "pratishat", "फीसदी", "प्रतिशत"), "%"),
    **dict.fromkeys(("by", "over", "upon", "बटा"), "/"),
    **dict.fromkeys(("minus", "negative"), "−"),
    **dict.fromkeys(("times", "into"), "×"),
    **dict.fromkeys(("deg", "degree", "degrees"), "°"),
    **dict.fromkeys(("so", "hence", "thus", "therefore", "then", "implies", "अतः", "इसलिए"), "⇒"),
    "plus": "+",
    "transpose": "'",
}
# Markers that `clauses` acts on. The tokenizer gives any odd character a token of its own.
AGAIN, EACH = "\ue020", "\ue021"
# Replaced in the text, the longest first. Their words may also be joined, or hyphenated.
PHRASES = {
    phrase: sign
    for sign, phrases in {
        "√": "square root, square root of, sq root, sq root of, under root, under root of, root of",
        "^2": "square, squared",
        "^3": "cube, cubed",
        "/": "divided by, out of",
        "±": "plus minus, plus or minus",
        "%": "per cent",
        "=": "which is, that is, equal to, equals to, ie",
        ",": "as well as",
        " ": "i think, not sure, comes out to be, we get, square unit, square units",
        EACH: "both, each, all, dono, दोनों",
    }.items()
    for phrase in phrases.split(", ")
}
NUMBERS = {
    "zero": 0,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
    "thirteen": 13,
    "fourteen": 14,
    "fifteen": 15,
    "sixteen": 16,
    "seventeen": 17,
    "eighteen": 18,
    "nineteen": 19,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
    "hundred": 100,
}
ORDINALS = ("first", "second", "third", "fourth", "fifth")
