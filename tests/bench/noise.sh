#!/bin/sh
# Usage: noise.sh BUILD SETS
# Records one compile twelve times a set, with GCC and with a recent Clang, and has it judged.
set -eu

build=$1
sets=$2
runs=$build/bench/noise-runs
sources="$PWD/common/format/encode.c $PWD/common/query/table.c $PWD/common/compare/noise/verdict.c"
status=0

for clang in clang-19 clang-20 clang-21 clang-18 clang-17 clang-16; do
	command -v "$clang" >/dev/null && break
done

for compiler in gcc "$clang"; do
	if ! command -v "$compiler" >/dev/null; then
		echo "noise: needs GCC and Clang 16 or later: run make deps bench" >&2
		exit 2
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
