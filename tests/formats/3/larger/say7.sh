#!/bin/sh
while read -r line; do echo 7; done
