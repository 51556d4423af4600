# What make finds installed as it reads the Makefile decides what it builds. So with `deps` among
# the goals, it only installs packages, and a second make reads the Makefile for the other goals.
GOALS := $(filter-out deps,$(MAKECMDGOALS))

.PHONY: deps packages $(GOALS)

packages:
	@.make/deps $(GOALS)

deps: packages
	@$(if $(GOALS),$(MAKE) --no-print-directory $(GOALS),:)

$(GOALS): deps
	@:
