from fractions import Fraction

import pytest

from stepwise.core.numbers import computed, fixed, in_full, sqrt, total, total_of_roots


def test_rational_roots_are_exact():
    assert repr(sqrt(Fraction(49, 900))) == "Fraction(7, 30)"
    assert repr(total_of_roots({2: 1, 8: 3, 0: 5}, Fraction(1, 2))) == "Fraction(7, 1)"


def test_single_roots_are_ordered_exactly():
    nudge = Fraction(1, 10**70)
    assert sqrt(2 - nudge) < sqrt(2) < sqrt(2 + nudge)
    assert -sqrt(2 + nudge) < -sqrt(2)
    assert sqrt(1 - nudge) < Fraction(1) < sqrt(1 + nudge)
    assert -2 < -sqrt(2) < 1


def test_sums_of_roots_are_equal_to_30_digits():
    assert sqrt(2) + sqrt(8) == sqrt(18)
    assert sqrt(2) + sqrt(8) < sqrt(18) + Fraction(1, 10**28)
    assert total_of_roots({2: 3, 3: 1}, Fraction(5)) == total([sqrt(90), sqrt(15)])


def test_computed_values_are_equal_to_12_digits():
    assert computed(0.1 + 0.2) == Fraction(3, 10)
    assert computed(0.3 + 1e-11) > Fraction(3, 10)


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (Fraction("2.675"), 2, "2.68"),
        (Fraction("-2.5"), 0, "-3"),
        (Fraction("-0.0004"), 3, "0.000"),
        (Fraction("0.0005") - Fraction(1, 10**60), 3, "0.000"),
        (computed(2.675), 2, "2.68"),
    ],
)
def test_halves_round_away_from_zero(value, places, text):
    assert fixed(value, places) == text


def test_values_in_full():
    assert [in_full(Fraction(1, n)) for n in (1, 3, 80)] == ["1", "1/3", "0.0125"]
