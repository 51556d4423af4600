#!/bin/sh
# Usage: import-corpus.sh GOOGLETEST FOLDER
# Fills FOLDER with Clang's traces, and leaves them all as one stream in FOLDER.zst.
set -eu

sources=$1
corpus=$2

for clang in clang++-19 clang++-20 clang++-21 clang++-18 clang++-17 clang++-16 ''; do
	command -v "$clang" >/dev/null && break
done
if [ -z "$clang" ] || [ ! -d "$sources/googlemock/src" ]; then
	echo "import: needs Clang 16 or later, and googletest in $sources: run make deps" >&2
	exit 2
fi

rm -rf "$corpus"
mkdir -p "$corpus"
echo "import: compiling googletest with $clang"
find "$sources/googletest/src" "$sources/googlemock/src" -name '*.cc' ! -name '*-all.cc' -print0 |
	(cd "$corpus" && xargs -0 -n 1 -P "$(nproc)" "$clang" -O2 -c \
		-ftime-trace -ftime-trace-granularity=0 \
		-I "$sources/googletest" -I "$sources/googletest/include" \
		-I "$sources/googlemock" -I "$sources/googlemock/include")
rm "$corpus"/*.o

echo "import: compressing the traces with zstd -19"
cat "$corpus"/*.json | zstd -q -19 -T0 >"$corpus.partial"
mv "$corpus.partial" "$corpus.zst"
