#!/bin/sh
cat "$1"
read reply
echo "$reply" > "$2"
