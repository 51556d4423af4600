#!/bin/sh
# usage: scale.sh BUILD FOLDER
# Records the builds for the scale benchmark, about 500 MB in all.
set -eu
rm -rf "$2"
for build in tiny:1 tenth:500 whole:5000; do
	mkdir -p "$2/${build%:*}"
	"$1/bench/scale-build" "$2/${build%:*}" "${build#*:}"
done
"$1/ptview" merge -o "$2/tenth.pt" "$2/tenth"
"$1/ptview" merge -o "$2/whole.pt" "$2/whole"
