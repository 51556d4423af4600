# The instructions that the GCC plugin adds to real compiles, counted by valgrind.
BENCHMARKS += bench-plugin

bench-plugin: all
	tests/bench/plugin.sh '$(PLUGIN_GCC)' '$(BUILD)'
