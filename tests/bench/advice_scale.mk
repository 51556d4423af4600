# Advice for 5,000 units with 1,000 headers each, beside a build a tenth the size.
BENCHMARKS += bench-advice-scale

$(BUILD)/bench/advice-scale: $(call objects,tests/bench/advice_scale.c tests/bench/remote.c \
		tests/support/graph_fixture.c) $(BENCH_TARGET) $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS) -lutil

bench-advice-scale: all $(BUILD)/bench/advice-scale
	cd '$(BUILD)/bench' && ./advice-scale '$(abspath $(BUILD))/ptview'
