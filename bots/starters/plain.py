# A start on any problem. It reads every word of stdin, and prints how many there are.
# If the statement names files for the input and the output, use those instead.

import sys

words = sys.stdin.read().split()

# Work out the answer here.
print(len(words))
