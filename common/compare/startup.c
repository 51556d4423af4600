#include "common/compare/startup.h"

static bool has_value(const struct comparison_side *side, const char *key, const char *start)
{
	for (size_t i = 0; i < trace_unit_count(side->trace); i++) {
		const struct unit *unit = trace_unit(side->trace, i);
		const char *value = unit_meta(unit, key);

		if (value && starts_with(value, start) && scope_keeps_unit(&side->base, unit))
			return true;
	}
	return false;
}

char *startup_describe_gap(const struct comparison *comparison, const struct table *timers)
{
	const uint32_t row = table_find(
		timers, (struct row_key){ label_timer(NULL, "Startup"), ROW_NONE, false });

	if (row == ROW_NONE)
		return NULL;
	for (enum side side = SIDE_A; side <= SIDE_B; side++)
		if (!table_figures(timers, row, side, false) &&
		    has_value(comparison_side(comparison, side), PT_META_PRODUCER,
			      "LLVM time trace") &&
		    has_value(comparison_side(comparison, !side), PT_META_COMPILER, "Clang "))
			return xasprintf("%c is from Clang's time trace, which lacks Startup and "
					 "Shutdown; only --timer ExecuteCompiler compares like "
					 "with like",
					 "AB"[side]);
	return NULL;
}
