#!/bin/sh
echo $(($1 % 50 * 2 + 1))
