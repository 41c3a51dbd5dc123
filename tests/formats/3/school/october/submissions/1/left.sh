#!/bin/sh
if grep -q "\.A" input.txt && grep -qx A input.txt; then echo L; else echo S; fi > output.txt
