#include "common/import/import.h"

static importer *const importers[] = { import_json, import_text };

static bool untouched(const struct source *source)
{
	return source_unit_count(source) == 0 && source_warnings(source)->count == 0 &&
	       source_failure(source) == NULL;
}

void import_any(struct source *source, struct input *input)
{
	for (size_t i = 0;
	     i < COUNT_OF(importers) && untouched(source) && input_state(input) != INPUT_REFUSED;
	     i++) {
		input_rewind(input);
		importers[i](source, input);
	}
	if (input_state(input) == INPUT_REFUSED)
		source_fail(source, "%s", input_problem(input));
	else if (input_state(input) == INPUT_DAMAGED)
		source_warn(source, "%s", input_problem(input));
}
