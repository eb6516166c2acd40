from fractions import Fraction

import numpy as np

from stepwise.core.estimates import Estimates

NUDGE = Fraction(1, 10**30)


def test_exact_values_settle_what_floats_get_wrong():
    exact = [Fraction(3, 10), Fraction(3, 10) + NUDGE, Fraction(3, 10), Fraction(1)]
    values = Estimates(np.array([0.1 + 0.2, 0.3, 0.3, 1]), exact.__getitem__)
    assert (values.least(), values.greatest()) == ([0, 2], [3])
    assert [values.exceeds(at, exact[0]) for at in range(4)] == [False, True, False, True]


def test_centring_keeps_the_digits_of_values_that_nearly_agree():
    assert Estimates(np.ones(3), lambda at: 1 + at * NUDGE).centred().tolist() == [0, 1e-30, 2e-30]
