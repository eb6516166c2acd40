"""The largest inputs that are worked. docs/data.md states them to users."""

ROWS = 100_000
PAIRWISE_ROWS = 5_000  # methods that hold a distance for every pair of rows
DIVISIVE_ROWS = 2_000
VARIABLES = 200
FILE_BYTES = 50_000_000
DIGITS = 40
EXPONENT = 100

CLUSTERS = 100
ELBOW_K = 30
STARTS = 1_000
PASSES = 10_000
DECIMALS = 12
WIDTH = (40, 1_000)
QUESTIONS = 50
SEED = 2**32 - 1
FULL_DETAIL_ROWS = 30  # the default detail is brief above this
PRINTED_CELLS = 5_000_000  # of --detail full
