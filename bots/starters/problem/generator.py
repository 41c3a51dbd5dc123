"""Run by `arena stress` as: generator SEED. It prints one small input."""

import random
import sys

random.seed(sys.argv[1])
print(random.randint(2, 20))
