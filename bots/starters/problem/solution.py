"""The model solution. It gives the answer for each test that has none."""

n = int(input())
print(1, n - 1)
