#!/bin/sh
read greeting
echo "heard $greeting" >&2
while read prize && [ "$prize" != end ]; do echo "$1"; done
