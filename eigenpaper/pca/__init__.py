"""The mathematics: a problem, the steps of PCA, and the chain that resolves them."""

from eigenpaper.pca import directions, further_mistakes, matrices, reduction, spread, steps
from eigenpaper.pca.arithmetic import FLOATING, Arithmetic, Undefined
from eigenpaper.pca.chain import Chain
from eigenpaper.pca.problem import Problem
from eigenpaper.pca.quantities import STEPS, Kind, kind_of

__all__ = [
    "FLOATING",
    "STEPS",
    "Arithmetic",
    "Chain",
    "Kind",
    "Problem",
    "Undefined",
    "directions",
    "further_mistakes",
    "kind_of",
    "matrices",
    "reduction",
    "spread",
    "steps",
]
