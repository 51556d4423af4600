# The Build view on a generated build of 50,000 steps, beside one a tenth the size.
BENCHMARKS += bench-timeline

$(BUILD)/bench/timeline: $(call objects,tests/bench/timeline.c tests/bench/remote.c) \
		$(BENCH_TARGET) $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS) -lutil

bench-timeline: all $(BUILD)/bench/timeline
	$(BUILD)/bench/timeline '$(abspath $(BUILD))/ptview' '$(BUILD)/bench/timeline.pt'
