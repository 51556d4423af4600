# make fuzz         each target for FUZZ_SECONDS of libFuzzer; -j runs several at once
# make fuzz-NAME    one of them
# make fuzz-smoke   a short pass over all, with a fixed seed
# Importers whose names begin with the same word, such as gcc_table and gcc_sarif, share a target.
FUZZ_IMPORTERS := $(sort $(shell sed -n 's/^\tIMPORTER.\([a-z0-9]*\).*/\1/p' common/import/import.c))
FUZZ_TARGETS = pt json $(FUZZ_IMPORTERS)
FUZZ_SECONDS = 600
FUZZ_LIMIT = -max_total_time=$(FUZZ_SECONDS)
FUZZ_CC = clang
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZERS = pt json import

.PHONY: fuzz fuzz-smoke fuzzers $(FUZZ_TARGETS:%=fuzz-%)
fuzz fuzz-smoke: $(FUZZ_TARGETS:%=fuzz-%)
fuzz-smoke: FUZZ_LIMIT = -runs=5000 -seed=1

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzers $(BUILD)/ptview
	@tests/fuzz/run '$(BUILD)' $* $(FUZZ_LIMIT)

fuzzers:
	$(MAKE) BUILD='$(BUILD)/fuzz' CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' $(FUZZERS:%=$(BUILD)/fuzz/%-fuzzer)

$(FUZZERS:%=$(BUILD)/%-fuzzer): $(BUILD)/%-fuzzer: $(BUILD)/obj/tests/fuzz/%.o \
		$(BUILD)/obj/tests/fuzz/exercise.o $(BUILD)/libcommon.a
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(COMMON_LIBS)
