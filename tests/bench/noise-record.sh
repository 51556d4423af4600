#!/bin/sh
# Usage: noise-record.sh PTVIEW COMPILER ROUNDS POOL VARIANT...
# Records a pool of runs. A round compiles every variant once, and adds that run to POOL/VARIANT.pt.
# equalN are one small source, and projectN two of ptview's own. The others are real changes of the
# small one.
set -eu

ptview=$1
compiler=$2
rounds=$3
pool=$4
shift 4
root=$PWD

# Chosen so that a small change adds about a tenth to the CPU time, a step 15%, and a large one a
# third.
case $compiler in
*clang*) inlines='280 750' loops='3 12' step='290 4' ;;
*) inlines='340 980' loops='2 7' step='420 3' ;;
esac

# write_function NAME LOOPS
# Each prints its own name, or the compiler would merge those of one size.
write_function() {
	echo "int $1(int *v, const char *s, int n) { int t = 0;"
	for i in $(seq "$2"); do
		echo "for (int i = $i; i < n; i++) {"
		echo "  if (s[i] == $i) t += v[i - $i] * t; else if (v[i] > t) v[i] ^= t >> $i;"
		echo "  else t = printf(\"$1 %d\", t / (v[i] | $i)); }"
	done
	echo 'return t; }'
}

# write_header INLINE-FUNCTIONS
write_header() {
	for i in $(seq "$1"); do
		echo "struct s$i { int a, b[$i]; struct s$i *next; };"
		echo "static inline int get$i(struct s$i *p) { return p->next ? p->next->a : p->b[0]; }"
	done
}

# write_source VARIANT
write_source() {
	extra=0
	printf '#include <%s.h>\n' stdio stdlib string
	case $1 in
	include-small) write_header "${inlines% *}" >added.h && echo '#include "added.h"' ;;
	include-large) write_header "${inlines#* }" >added.h && echo '#include "added.h"' ;;
	include-step) write_header "${step% *}" >added.h && echo '#include "added.h"' ;;
	function-step) extra=${step#* } ;;
	function-small) extra=${loops% *} ;;
	function-large) extra=${loops#* } ;;
	esac
	write_function short_one 1
	write_function long_one 3
	write_function grows $((2 + extra))
}

# compile VARIANT
compile() {
	cd "$pool/$1"
	output=../$1.pt
	case $1 in
	flag) set -- -g unit.c ;;
	project*)
		set -- -iquote "$root" -D_GNU_SOURCE "$root/common/format/encode.c" \
			"$root/common/query/table.c"
		;;
	*) set -- unit.c ;;
	esac
	"$ptview" record --append -o "$output" -- "$compiler" -O2 -c "$@" 2>log ||
		{ cat log >&2 && exit 2; }
}

rm -rf "${pool:?}"
for variant in "$@"; do
	mkdir -p "$pool/$variant"
	(cd "$pool/$variant" && write_source "$variant" >unit.c)
done
for _ in $(seq "$rounds"); do
	# The jobs that can run now. The load average would lag by a minute.
	awk '{ print $4 + 0 }' /proc/loadavg >>"$pool/load"
	# In a fixed order, a variant would always find the caches as the same other one left them.
	for variant in $(shuf -e "$@"); do
		compile "$variant"
	done
done
