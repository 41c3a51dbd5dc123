#!/bin/sh
read go
echo "$1"
echo 1
