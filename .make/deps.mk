# What make finds installed as it reads the Makefile decides what it builds. So with `deps` among
# the goals, it only installs packages, and a second make reads the Makefile for the other goals.
GOALS := $(filter-out deps,$(MAKECMDGOALS))

.PHONY: deps deps-then-goals $(GOALS)

deps $(GOALS): deps-then-goals
	@:

deps-then-goals:
	@.make/deps $(GOALS)
	@$(if $(GOALS),$(MAKE) --no-print-directory $(GOALS))
