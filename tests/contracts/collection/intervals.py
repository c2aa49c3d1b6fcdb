import numpy as np
from contracts.collection.registry import right, wrong

PREDICT, ERROR, STEP = "interval-predict", "interval-error", "interval-step"


def predict(u, v, X):
    return X @ u, np.abs(X) @ v**2


def error(u, v, X, centre, radius, beta):
    y_C, y_R = predict(u, v, X)
    return (beta * ((y_C - centre) ** 2).sum() + (1 - beta) * ((y_R - radius) ** 2).sum()) / 2


def gradient(u, v, X, centre, radius, beta):
    y_C, y_R = predict(u, v, X)
    return beta * X.T @ (y_C - centre), 2 * (1 - beta) * v * (np.abs(X).T @ (y_R - radius))


def step(u, v, X, centre, radius, beta, eta):
    E_u, E_v = gradient(u, v, X, centre, radius, beta)
    return u - eta * E_u, v - eta * E_v


@right(PREDICT, dtype="float32,float16")
def summed_backwards(u, v, X):
    terms = (X * u, np.abs(X * v) * np.abs(v))
    return [np.add.accumulate(t[:, ::-1], axis=1, dtype=X.dtype)[:, -1] for t in terms]


@right(ERROR)
def by_norms(u, v, X, centre, radius, beta):
    y_C, y_R = predict(u, v, X)
    centres, radii = np.linalg.norm(y_C - centre) ** 2, np.mean((y_R - radius) ** 2) * len(X)
    return 0.5 * beta * centres + 0.5 * (1 - beta) * radii


@right(STEP)
def gram_matrices_in_place(u, v, X, centre, radius, beta, eta):
    A = np.abs(X)
    u -= (eta * beta * X.T @ X) @ u - eta * beta * X.T @ centre
    v *= 1 - 2 * eta * (1 - beta) * ((A.T @ A) @ (v * v) - A.T @ radius)


@right(STEP, dtype="float16", sizes=(1, 3, 300))
def plainly_in_half_precision(u, v, X, centre, radius, beta, eta):
    return step(u, v, X, centre, radius, beta, eta)


@wrong(PREDICT, "values")
def no_absolute_value(u, v, X):
    return X @ u, X @ v**2


@wrong(PREDICT, "values")
def absolute_value_outside(u, v, X):
    return X @ u, np.abs(X @ v**2)


@wrong(PREDICT, "values")
def smooth_absolute_value(u, v, X):
    return X @ u, np.sqrt(X**2 + 1e-24) @ v**2


@wrong(PREDICT, "scales")
def small_radii_dropped(u, v, X):
    return predict(u, np.where(np.abs(v) < 1e-12, 0, v), X)


@wrong(PREDICT, "scales")
def small_columns_dropped(u, v, X):
    return predict(u, v, np.where(np.abs(X) < 1e-8 * np.abs(X).max(), 0, X))


@wrong(PREDICT, "edges")
def raises_on_a_table_of_zeros(u, v, X):
    top = float(np.abs(X).max())
    return [top * y for y in predict(u, v, X * (1 / top))]


@wrong(PREDICT, "values-J33")
def thirty_two_columns(u, v, X):
    return predict(u[:32], v[:32], X[:, :32])


@wrong(PREDICT, "values")
def squares_v_in_place(u, v, X):
    v **= 2
    return X @ u, np.abs(X) @ v


@wrong(ERROR, "values")
def mean_for_sum(u, v, X, centre, radius, beta):
    return error(u, v, X, centre, radius, beta) / len(X)


@wrong(ERROR, "values")
def beta_swapped(u, v, X, centre, radius, beta):
    return error(u, v, X, centre, radius, 1 - beta)


@wrong(ERROR, "beta")
def zero_beta_means_default(u, v, X, centre, radius, beta):
    return error(u, v, X, centre, radius, beta or 0.5)


@wrong(ERROR, "scales")
def stray_epsilon(u, v, X, centre, radius, beta):
    return error(u, v, X, centre, radius, beta) + 1e-20


@wrong(ERROR, "values-float64")
def error_off_in_the_tenth_digit(u, v, X, centre, radius, beta):
    return error(u, v, X, centre, radius, beta) * (1 + 1e-10)


@wrong(ERROR, "edges")
def close_enough_counts_as_exact(u, v, X, centre, radius, beta):
    close = np.isclose(X @ u, centre, atol=0)
    return error(u, v, X, np.where(close, X @ u, centre), radius, beta)


@wrong(ERROR, "edges")
def point_targets_dropped(u, v, X, centre, radius, beta):
    kept = radius > 0
    return error(u, v, X[kept], centre[kept], radius[kept], beta)


@wrong(ERROR, "edges")
def repeated_rows_dropped(u, v, X, centre, radius, beta):
    kept = np.unique(np.column_stack([X, centre, radius]), axis=0, return_index=True)[1]
    return error(u, v, X[kept], centre[kept], radius[kept], beta)


@wrong(STEP, "values")
def factor_two_missing(u, v, X, centre, radius, beta, eta):
    E_u, E_v = gradient(u, v, X, centre, radius, beta)
    return u - eta * E_u, v - eta * E_v / 2


@wrong(STEP, "values")
def v_kept_positive(u, v, X, centre, radius, beta, eta):
    u, v = step(u, v, X, centre, radius, beta, eta)
    return u, np.abs(v)


@wrong(STEP, "scales")
def gradient_clipped(u, v, X, centre, radius, beta, eta):
    E_u, E_v = np.clip(gradient(u, v, X, centre, radius, beta), -1e12, 1e12)
    return u - eta * E_u, v - eta * E_v


@wrong(STEP, "scales")
def stops_at_a_small_gradient(u, v, X, centre, radius, beta, eta):
    still = np.abs(gradient(u, v, X, centre, radius, beta)).max() < 1e-14
    return (u, v) if still else step(u, v, X, centre, radius, beta, eta)


@wrong(STEP, "scales")
def eta_capped(u, v, X, centre, radius, beta, eta):
    return step(u, v, X, centre, radius, beta, min(eta, 1e3))


@wrong(STEP, "values-J257", dtype="float16")
def last_block_of_rows_dropped(u, v, X, centre, radius, beta, eta):
    return step(u, v, X[:256], centre[:256], radius[:256], beta, eta)


@wrong(STEP, "values")
def residual_stored_in_the_targets(u, v, X, centre, radius, beta, eta):
    following = step(u, v, X, centre, radius, beta, eta)
    centre -= X @ u
    return following
