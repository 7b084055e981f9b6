"""Known mistakes in the steps beyond the main chain."""

import numpy as np

from eigenpaper.pca import steps
from eigenpaper.pca.arithmetic import Matrix, Scalar, Undefined, Vector
from eigenpaper.pca.matrices import polynomial_eigenvalues
from eigenpaper.pca.mistakes import mistake
from eigenpaper.pca.spread import regression_slope


@mistake("diagonal-product", "determinant", phrases="steps")
def product_of_diagonal(covariance: Matrix) -> Scalar:
    return covariance.diagonal().prod()


@mistake("products-added", "determinant", phrases="steps")
def ad_plus_bc(covariance: Matrix) -> Scalar:
    if len(covariance) != 2:
        raise Undefined
    return product_of_diagonal(covariance) + covariance[0, 1] * covariance[1, 0]


@mistake("signs-ignored", "dot_product", phrases="steps")
def unsigned_products(direction: Vector, other_direction: Vector) -> Scalar:
    return abs(direction) @ abs(other_direction)


@mistake("squared-length", "length")
def unrooted_length(direction: Vector) -> Scalar:
    return direction @ direction


@mistake("entries-added", "length", phrases="steps")
def sum_of_entries(direction: Vector) -> Scalar:
    return abs(direction).sum()


@mistake("direction-not-unit", "variance_along", phrases="steps")
def along_a_long_vector(image: Vector, direction: Vector) -> Scalar:
    return direction @ image


@mistake("swapped-only", "perpendicular", phrases="steps")
def swapped(pc1: Vector) -> Vector:
    return pc1[::-1]


@mistake("scores-not-centred", "offset")
def raw_point(point: Vector) -> Vector:
    return point


@mistake("mean-not-added", "point_rebuilt", phrases="steps")
def rebuilt_about_the_origin(point_score1: Scalar, pc1: Vector) -> Vector:
    return point_score1 * pc1


@mistake("mean-not-added", "reconstruction", phrases="steps")
def table_rebuilt_about_the_origin(prepared: Matrix, kept: Matrix) -> Matrix:
    return prepared @ kept.T @ kept


@mistake("over-variances", "correlation", phrases="steps")
def correlation_without_roots(covariance: Matrix) -> Scalar:
    return covariance[0, 1] / (covariance[0, 0] * covariance[1, 1])


@mistake("slope-for-correlation", "correlation", phrases="steps")
def correlation_by_one_variance(covariance: Matrix) -> Scalar:
    return regression_slope(covariance)


@mistake("factor-not-squared", "rescaled_eigenvalues", phrases="steps")
def eigenvalues_times_factor(eigenvalues: Vector, factor: Scalar) -> Vector:
    return factor * eigenvalues


@mistake("factor-not-squared", "rescaled_covariance", phrases="steps")
def row_and_column_times_factor(covariance: Matrix, factor: Scalar) -> Matrix:
    scale = np.array([factor] + [1] * (len(covariance) - 1))
    return covariance * np.maximum.outer(scale, scale)


@mistake("eigenvalues-unchanged", "rescaled_eigenvalues", phrases="steps")
@mistake("eigenvalues-unchanged", "shifted_eigenvalues", phrases="steps")
@mistake("eigenvalues-unchanged", "square_eigenvalues", phrases="steps")
@mistake("eigenvalues-unchanged", "inverse_eigenvalues", phrases="steps")
def as_they_were(eigenvalues: Vector) -> Vector:
    return eigenvalues


@mistake("doubled-for-squared", "square_eigenvalues", phrases="steps")
def doubled(eigenvalues: Vector) -> Vector:
    return 2 * eigenvalues


@mistake("scaled-for-shifted", "shifted_eigenvalues", phrases="steps")
def scaled(eigenvalues: Vector, factor: Scalar) -> Vector:
    return eigenvalues_times_factor(eigenvalues, factor)


@mistake("largest-only", "square_eigenvalues", phrases="steps")
def largest_squared(eigenvalues: Vector) -> Vector:
    return np.array([eigenvalues[0] ** 2, *eigenvalues[1:]])


@mistake("largest-only", "shifted_eigenvalues", phrases="steps")
def largest_shifted(eigenvalues: Vector, factor: Scalar) -> Vector:
    return np.array([eigenvalues[0] + factor, *eigenvalues[1:]])


@mistake("largest-only", "rescaled_eigenvalues", phrases="steps")
def largest_rescaled(eigenvalues: Vector, factor: Scalar) -> Vector:
    return np.array([eigenvalues[0] * factor**2, *eigenvalues[1:]])


@mistake("divisors-inverted", "sample_eigenvalues", phrases="steps")
def shrunk(eigenvalues: Vector, count: int) -> Vector:
    return eigenvalues * (count - 1) / count


@mistake("not-squared", "svd_eigenvalues", phrases="steps")
def singular_values_divided(singular_values: Vector, divisor: int) -> Vector:
    return singular_values / divisor


@mistake("no-root", "rectangle_singular_values", phrases="steps")
def eigenvalues_for_singular_values(eigenvalues: Vector) -> Vector:
    return eigenvalues


@mistake("no-root", "greatest_stretch", phrases="steps")
def largest_eigenvalue_for_stretch(eigenvalues: Vector) -> Scalar:
    return eigenvalues[0]


@mistake("identity-left-out", "polynomial_eigenvalues", phrases="steps")
def without_constant(eigenvalues: Vector, polynomial: Vector) -> Vector:
    return polynomial_eigenvalues(eigenvalues, polynomial) - polynomial[-1]


@mistake("last-share-only", "cumulative", phrases="steps")
def share_of_the_last(eigenvalues: Vector, k: int) -> Scalar:
    return steps.explained(eigenvalues, k)


@mistake("kept-for-lost", "reconstruction_error", phrases="steps")
def variance_kept(eigenvalues: Vector, k: int) -> Scalar:
    return eigenvalues[:k].sum()
