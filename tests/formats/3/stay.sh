#!/bin/sh
echo S > output.txt
