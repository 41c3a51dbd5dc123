#!/bin/sh
echo staying >&2
echo S > output.txt
