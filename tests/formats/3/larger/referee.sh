#!/bin/sh
# Each of two bots names a number, and the larger wins.
while read -r word rest && [ "$word" != "###Start" ]; do :; done
printf '###Input 0\nyour number\n###Output 0 1\n'; read -r first
printf '###Input 1\nyour number\n###Output 1 1\n'; read -r second
printf '###Board\n%s:%s\n###Scores %s %s\n###End\n' "$first" "$second" "$first" "$second"
