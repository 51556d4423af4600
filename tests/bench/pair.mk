# The cost of a start and a stop, beside two counter reads and LLVM's two timers; and whether
# short spells of computing and of system calls land in the right clocks.
BENCHMARKS += bench-pair bench-clock
LLVM_CONFIG ?= llvm-config

$(BUILD)/obj/tests/bench/llvm_timers.o: tests/bench/llvm_timers.cc tests/bench/llvm_timers.h
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -iquote . -isystem "$$($(LLVM_CONFIG) --includedir)" $(CPPFLAGS) \
		$(WARNINGS) $(CXXFLAGS) -c -o $@ $<

$(BUILD)/bench/pair: $(call objects,tests/bench/pair.c tests/bench/llvm_timers.c common/base/median.c) \
		$(BENCH_TARGET) $(BUILD)/libptrec.a
	@mkdir -p $(@D)
	$(CXX) -pthread $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $$($(LLVM_CONFIG) --ldflags --libs support)

$(BUILD)/bench/clock: $(call objects,tests/bench/clock.c tests/support/work.c) $(BENCH_TARGET) \
		$(BUILD)/libptrec.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^

bench-pair bench-clock: bench-%: $(BUILD)/bench/%
	$< $<.pt
