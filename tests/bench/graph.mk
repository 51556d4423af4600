# What the include graph adds to recording and to the trace. For the options, see
# `python3 tests/bench/graph.py --help`; for example GRAPH_BENCH='--compiler gcc size'.
BENCHMARKS += bench-graph

bench-graph: all
	python3 -B tests/bench/graph.py --ptview '$(BUILD)/ptview' --googletest '$(GOOGLETEST)' \
		$(GRAPH_BENCH)
