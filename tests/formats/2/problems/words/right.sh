#!/bin/sh
echo "Half $(($(cat half.in) / 2)).5" > half.out
