# Loading real Clang traces, beside Python's json.load and zstd -19. The corpus, which is the
# libraries of googletest at granularity 0, takes some minutes to make and is kept.
BENCHMARKS += bench-import
GOOGLETEST ?= /usr/src/googletest
IMPORT_CORPUS = $(BUILD)/bench/import-corpus

$(IMPORT_CORPUS).zst:
	tests/bench/import-corpus.sh '$(GOOGLETEST)' '$(IMPORT_CORPUS)'

bench-import: all $(IMPORT_CORPUS).zst
	python3 -B tests/bench/import.py '$(BUILD)/ptview' '$(IMPORT_CORPUS)'
