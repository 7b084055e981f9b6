"""LaTeX's commands for single characters. Its reader and its writer share them."""

import unicodedata


def _named(characters: str, names: str) -> dict[str, str]:
    return dict(zip(names.split(), characters, strict=True))


LETTERS = {
    **_named("αβγδεζηθικλμ", "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu"),
    **_named("νξπρστυφχψω", "nu xi pi rho sigma tau upsilon phi chi psi omega"),
    **_named("ΓΔΘΛΞΠΣΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"),
}
# These stand between two things, with a space on each side.
OPERATORS = {
    **_named("×·÷±∓∘⊕⊗∪∩∖", "times cdot div pm mp circ oplus otimes cup cap setminus"),
    **_named("≈≠≤≥≡∼≅∝⪰≻≪≫", "approx ne le ge equiv sim cong propto succeq succ ll gg"),
    **_named("∈∉⊂⊆⊃⊇⊥∥∣", "in notin subset subseteq supset supseteq perp parallel mid"),
    **_named("⇒⇐⇔→↦", "Rightarrow Leftarrow Leftrightarrow to mapsto"),
}
SIGNS = {
    **_named("∑∏∫√∞∅∀∃∂∇", "sum prod int surd infty emptyset forall exists partial nabla"),
    **_named("⋮⋯⋱…⟨⟩†✓ℓ∠", "vdots cdots ddots ldots langle rangle dagger checkmark ell angle"),
}
COMMANDS = LETTERS | OPERATORS | SIGNS

ACCENTS = _named("\u0304\u0302\u0303\u20d7", "bar hat tilde vec")

# By command, the word for the style in the Unicode names of its letters.
ALPHABETS = {"mathbf": "BOLD", "mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT"}


def in_alphabet(character: str, command: str) -> str:
    """R in mathbb is ℝ. A character that the alphabet lacks stays as it is."""
    name = unicodedata.name(character, "")
    for word in ("LATIN ", "GREEK ", "LETTER "):
        name = name.replace(word, "")
    for prefix in ("MATHEMATICAL ", ""):  # the commonest, such as ℝ, came into Unicode earlier
        try:
            return unicodedata.lookup(f"{prefix}{ALPHABETS[command]} {name}")
        except KeyError:
            continue
    return character


def alphabet_of(character: str) -> str:
    """The command that gives a character such as ℝ. Empty for any other."""
    if len(character) != 1 or character.isascii():
        return ""
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) != 1 or plain == character:
        return ""
    return next((name for name in ALPHABETS if in_alphabet(plain, name) == character), "")
