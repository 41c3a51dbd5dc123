#!/bin/sh
while read -r line; do echo 3; done
