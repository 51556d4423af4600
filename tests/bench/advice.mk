# Predicted savings against the changes really made. For the options, see
# `python3 tests/bench/advice.py --help`; for example ADVICE_BENCH='--rounds 3 googletest:2'.
BENCHMARKS += bench-advice

bench-advice: all
	python3 -B tests/bench/advice.py --ptview '$(BUILD)/ptview' --googletest '$(GOOGLETEST)' \
		$(ADVICE_BENCH)
