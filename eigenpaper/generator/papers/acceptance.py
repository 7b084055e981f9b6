"""Whether drawn numbers suit a question. Floats decide, since most draws may be thrown away."""

from eigenpaper.generator.papers.recipe import Recipe, names_in
from eigenpaper.pca import Chain
from eigenpaper.pca.mistakes import MISTAKES, value_if_any
from eigenpaper.pca.sameness import floats, is_answer
from eigenpaper.wording.words import Words


class Unsuitable(Exception):
    """These numbers will not do for the question, though others may. It says why, and the mend."""


def accept_draw(recipe: Recipe, rough: Chain) -> None:
    # Only a teacher's own numbers, or a zero eigenvalue or entry, can lead to a division by zero.
    draw = recipe.entry.draw
    doubtful = recipe.entry.givens or draw.pick or draw.spectrum != "distinct"
    for quantity in (
        (*recipe.told, *recipe.asked, *names_in(recipe.entry.condition)) if doubtful else ()
    ):
        if value_if_any(rough, quantity) is None:
            raise Unsuitable(f"{quantity} has no value; change the numbers or what is asked")
    if recipe.entry.condition:
        values = {n: floats(rough[n]).round(9).tolist() for n in names_in(recipe.entry.condition)}
        if not Words().spans(recipe.entry.condition, values):
            raise Unsuitable(f"`{recipe.entry.only_if}` does not hold; loosen `only_if`")
    # A student who makes one of these mistakes must not get away with it.
    for id in recipe.mistakes:
        mistaken = rough.swapping(MISTAKES[id].swaps)
        found = ((quantity, value_if_any(mistaken, quantity)) for quantity in recipe.tested)
        if all(value is None or is_answer(rough, quantity, value) for quantity, value in found):
            raise Unsuitable(f'the mistake "{id}" changes no answer; name another')
