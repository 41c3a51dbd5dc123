#!/bin/sh
echo X > output.txt
