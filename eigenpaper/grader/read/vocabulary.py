"""The words that the reader knows. No value is read that another word names or describes."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _meanings(spellings: dict[str, str]) -> dict[str, str]:
    return {one: meaning for meaning, listed in spellings.items() for one in listed.split(", ")}


# Other spellings of a sign or a word. A space in one may also be a hyphen, a point or nothing.
SPELLINGS = _meanings(
    {
        "√": "square root, square root of, sq root, sq root of, under root, under root of, root of",
        "±": "plus minus, plus or minus",
        "%": "percent, per cent, pct, pratishat, फीसदी, प्रतिशत",
        "=": "is, are, was, were, equals, equal to, equals to, is equal to, which is, that is, "
        "i e, बराबर",
        ",": "and, as well as, comma, aur, और, तथा, एवं, व, आणि, ও, এবং, અને, ਅਤੇ, மற்றும், మరియు, ಮತ್ತು",
        "∴": "so, hence, thus, therefore, then, implies, अतः, इसलिए",
        "or": "ya, या, अथवा",
        "over": "divided by, out of, upon, बटा",
        "times": "multiplied by, into",
        "i": "i cap, i hat",
        "j": "j cap, j hat",
        "k": "k cap, k hat",
        "eigenvalue": "eigen value, eigen values, eigval, eigvals, आइगेन मान, अभिलाक्षणिक मान",
        "eigenvector": "eigen vector, eigen vectors, eigvec, आइगेन सदिश",
        "pc": "principal component, principal components, principle component, मुख्य घटक",
        "units": "square unit, square units, sq unit, sq units, square cm, sq cm",
        "bound": "at most, at least, or more, or less, or above, or below, and above, and below",
        "maybe": "i think, i guess, not sure, not very sure, if i am not wrong, if im not wrong",
        "twice": "two times, 2 times, repeated twice, double root, repeated root, दो बार",
        "thrice": "three times, 3 times, repeated thrice, triple root, तीन बार",
    }
)
# These words are signs only where a value stands before them, after them, or both.
AFTER_A_VALUE = _meanings(
    {"^2": "square, squared", "^3": "cube, cubed", "°": "deg, degree, degrees", "'": "transpose"}
)
BEFORE_A_VALUE = _meanings({"-": "minus, negative", "+": "plus"})
BETWEEN_VALUES = _meanings({"/": "by, over", "*": "times, of", ",": "n"})

ORDINALS = ("first", "second", "third", "fourth", "fifth")
# A whole number after one of these is part of the name: Row 1, PC 2.
NUMBERED = _words("λ pc component eigenvalue eigenvector row column student obs observation no")

DENIALS = _words(
    """no not never neither nor except isnt arent cant cannot dont wrong incorrect false
    nahi nahin नहीं न ❌"""
)
# Just before a value, one of these says that it is only a limit.
BOUNDS = _words("bound than between above below under over upto beyond exceeds < > ≤ ≥ ≠")
# Beside a value, one of these says that it is something other than what was asked.
CHANGES = _words(
    """half halved quarter double doubled twice thrice triple times minus plus negative negated
    square squares squared cube cubed sqrt inverse reciprocal opposite reverse reversed swapped log
    exp perpendicular orthogonal hundred thousand lakh lakhs crore million lost lose loses loss
    unexplained remaining rest left discarded dropped without instead unlike singular together
    miss misses missed missing thrown throw discard discards ignored ignores omitted removed wasted
    residual error noise least weakest median medians mode modes range rotated"""
)
# A label that ends in one of these relates the answer to the value, unless a giving word leads it.
RELATING = _words("to but by from of")
GIVING = _words(
    """comes come works out close closest rounded rounds off simplifies reduces amounts given
    proportional parallel multiple multiples span corresponds leads"""
)
TWICE, THRICE = _words("twice repeated double"), _words("thrice triple")
EACH = _words("both each all dono दोनों")

# The words that name each quantity. The first topic that a label names is the one that counts.
TOPICS = {
    "reason": _words("because since check"),
    "total": _words("total totals sum sums trace tr कुल अनुरेख"),
    "determinant": _words("det determinant product सारणिक"),
    "discriminant": _words("discriminant δ"),
    "length": _words("length norm magnitude परिमाण"),
    "count": _words("n divisor"),
    "angle": _words("angle θ slope ढाल"),
    "mean": _words("mean means average averages avg μ bar centroid माध्य औसत"),
    "share": _words(
        "share explained explains explain proportion percentage ratio fraction accounts retains "
        "retained captures captured हिस्सा"
    ),
    "score": _words("score scores projection projections projected स्कोर"),
    "eigenvalue": _words("eigenvalue λ roots मूल"),
    "vector": _words("eigenvector direction loadings सदिश"),
    "variance": _words("variance variances var covariance cov σ सहप्रसरण प्रसरण"),
    "deviation": _words("deviation deviations sd std विचलन"),
    "correlation": _words("correlation सहसंबंध"),
}
# The topics that may label an answer, beyond those in the name of its quantity or of its kind.
ALSO_CALLED = {
    "pc": "eigenvector",
    "component": "eigenvector negative opposite",
    "values": "eigenvalue once twice thrice repeated",
    "eigenvalues": "eigenvalue",
    "last": "eigenvalue",
    "stretch": "eigenvalue",
    "matrix": "covariance correlation",
    "centred": "deviation",
    "offset": "deviation",
    "standardised": "score",
    "deviations": "σ",
    "along": "eigenvalue",
    "unit": "direction",
    "error": "variance total lost loss discarded dropped remaining residual",
    "square": "square squared squares",
    "inverse": "reciprocal",
    "perpendicular": "orthogonal",
    "svd": "squared singular",
    "cumulative": "together total sum",
    "eigenvector": "negative opposite",
}
# Words that may stand in the label of any answer, and leave its reading sure.
PLAIN = _words(
    """the of for in on along its their ans answer answers sol solution result value values final
    required respectively about approx approximately around nearly roughly first second third
    largest smallest larger smaller max min vector vectors unit normalised normalized matrix row
    characteristic char equation eqn eq polynomial poly pc component variance total data sample
    variable % marks units cm mm km kg hours hrs rs
    उत्तर है हैं लगभग का की के मान आव्यूह मात्रक इकाई समीकरण"""
)
# Words that say nothing of which quantity a value is. They leave its reading a guess.
HARMLESS = _words(
    """a an and as at by from into to with off out up it this that these those there here which
    where i we my our me you they them one only just also again now still all any each both either
    if when be been being has have had do does did will would should must can could may seems get
    gets got getting gives give gave giving given find found finding take takes taking took use
    used using come comes came coming become becomes becoming turn turns works worked lies points
    keep keeps kept hold holds carries contains covers makes made shows think guess believe say
    remark maybe solve solved solving calculate calculated calculating calculation computed
    obtained obtain put putting expand expanded expanding simplify simplified simplifying
    simplifies reduces factorising factoring factorised divide divided dividing normalising
    normalizing normalise rounding rounded rounds checked verified proved finally after before
    clearly simply exactly almost close closest probably definitely right correct same equal real
    positive distinct exact decimal decimals form order descending ascending sorted terms sign
    signs flipped multiple span parallel proportional main major leading dominant top principal
    new biggest bigger highest higher greatest alone whole overall entire full most several
    information info variation variability spread dataset table question part above below entries
    elements diagonal symmetric quadratic cubic axis line column columns rows population centred
    centered component components pcs coordinates weights centring centering subtracting adding
    multiplying substituting matter matters doesnt too per day days week month year years age
    minutes seconds metres meters grams rupees numpy python matlab excel last other mine sorry
    baaki chi phi psi eg ie ok okay sir maam mam madam please thanks thank calculator hand output
    formula method hai hain he ho hoga hogi honge hota hoti hote tha thi ka ki ke ko se mein par
    pe ye yeh wo woh toh bhi hi mera mere meri hamara aaya aya aayi aayegi aayega aaye aayenge aa
    aata aati aate raha rahi rahe gaya gaye mila mile mili milta milte nikla nikle nikli karta
    karti karte karke karne kiya banta banti bana bani banega lagbhag kareeb shayad yani pehla
    pehle pehli dusra dusre dusri doosra doosre teesra liye baad lekin kyunki hum maine mujhe apna
    iska iski uska dono jawab uttar wala wali bas ji और में से को पर यह ये होगा होगी होंगे होता
    होती होते आता आती आया आए मिला मिले करता करती पहला पहले लिए बाद हम कुल दूसरा दूसरे क्रमशः
    प्राप्त अभीष्ट अभिलाक्षणिक अभिलक्षणिक घटक व्याख्या समझाता प्रथम द्वितीय भाग"""
)
KNOWN = PLAIN.union(HARMLESS, GIVING, RELATING, EACH, *TOPICS.values())
