"""Tables whose values depend on a text's length."""

import numpy as np
from numpy.typing import ArrayLike

from authorcli.arrays import Floats


def at_length(knots: ArrayLike, table: ArrayLike, lengths: ArrayLike) -> Floats:
    """Interpolate the table's rows in log length. Nothing is extrapolated."""
    rows = np.asarray(table, float)
    places = np.interp(np.log(lengths), np.log(knots), np.arange(len(rows)))
    below, share = places.astype(int), (places % 1)[..., None]
    mixed: Floats = (1 - share) * rows[below] + share * rows[np.minimum(below + 1, len(rows) - 1)]
    return mixed
