#!/bin/sh
# Usage: noise.sh BUILD SETS
# Records one compile twelve times a set, with GCC and with a recent Clang, and has it judged.
set -eu

build=$1
sets=$2
runs=$build/bench/noise-runs
sources="$PWD/common/format/encode.c $PWD/common/query/table.c $PWD/common/compare/noise/verdict.c"
status=0

for compiler in gcc clang-19; do
	if ! command -v "$compiler" >/dev/null; then
		echo "noise: $compiler is not installed, and is left out"
		continue
	fi
	compile="$compiler -O2 -std=c11 -iquote $PWD -D_GNU_SOURCE -c $sources"
	rm -rf "${runs:?}/$compiler"
	for set in $(seq "$sets"); do
		folder=$runs/$compiler/$set
		mkdir -p "$folder"
		(cd "$folder" && "$build/ptview" bench "$compile" "$compile" >log 2>&1) || {
			cat "$folder/log" >&2
			exit 2
		}
	done
	echo "Verdicts on $compiler -O2, six runs a side"
	"$build/bench/noise" "$runs/$compiler"/* || status=1
done
exit "$status"
