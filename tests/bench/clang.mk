# 2,000 small recorded compiles, with every Clang that is installed, against their plain outputs.
BENCHMARKS += bench-clang
CLANG_COMPILES ?= 2000

bench-clang: all
	python3 -B tests/bench/clang.py '$(BUILD)/ptview' $(CLANG_COMPILES)
