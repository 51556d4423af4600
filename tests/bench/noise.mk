# Verdicts on real repeated compiles: NOISE_SETS sets of twelve runs for each compiler.
BENCHMARKS += bench-noise
NOISE_SETS ?= 4

$(BUILD)/bench/noise: $(BUILD)/obj/tests/bench/noise.o $(BENCH_TARGET) $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS)

bench-noise: all $(BUILD)/bench/noise
	tests/bench/noise.sh '$(abspath $(BUILD))' $(NOISE_SETS)
