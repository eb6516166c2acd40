from random import Random

import numpy as np
import pytest

from stepwise.core.scaled import Limbs, integers


@pytest.mark.parametrize("size", [1, 31, 5000])
@pytest.mark.parametrize("bits", [0, 20, 24, 25, 61, 63, 200])
def test_limbs_sum_and_multiply_exactly(bits, size):
    random, top = Random(bits), 2**bits - 1
    table = np.array([[top, -top, random.randint(-top, top)] for _ in range(size)], dtype=object)
    limbs, rows = Limbs(integers(table)), np.arange(0, size, 2)
    assert limbs.sums(rows).tolist() == table[rows].sum(axis=0).tolist()
    assert limbs.squares(rows).tolist() == (table[rows] ** 2).sum(axis=0).tolist()
    assert limbs.gram().tolist() == (table.T @ table).tolist()
