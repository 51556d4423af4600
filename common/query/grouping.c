#include "common/query/grouping.h"

#include <string.h>

const struct grouping grouping_table[] = {
	{ LABEL_TIMER, LABEL_BIT(LABEL_TIMER), "timer", .remainder = "[outside timers]" },
	{ LABEL_PHASE, LABEL_BIT(LABEL_TIMER), "phase", .remainder = "other", .exclusive = true,
	  .lacks_calls = true },
	{ LABEL_SUBJECT, LABEL_SUBJECT_BITS, "source", .remainder = "[outside source]",
	  .exclusive = true, .chains = true },
	{ LABEL_FUNCTION, LABEL_BIT(LABEL_FUNCTION), "function", .remainder = "[outside functions]",
	  .chains = true },
	{ LABEL_HEADER, LABEL_BIT(LABEL_HEADER), "header", .remainder = "[outside headers]",
	  .chains = true },
	{ LABEL_TEMPLATE, LABEL_BIT(LABEL_TEMPLATE), "template", .remainder = "[outside templates]",
	  .chains = true },
	{ LABEL_DECLARATION, LABEL_BIT(LABEL_DECLARATION), "declaration",
	  .remainder = "[outside declarations]", .chains = true },
	{ LABEL_UNIT, LABEL_BIT(LABEL_UNIT), "unit", .remainder = NULL },
	{ LABEL_DIRECTORY, LABEL_BIT(LABEL_UNIT), "directory", .remainder = NULL },
	{ LABEL_GROUP, LABEL_BIT(LABEL_TIMER), "group", .remainder = "[outside timers]" },
	{ LABEL_FILE, LABEL_BIT(LABEL_FILE), "file", .remainder = NULL },
	{ LABEL_STEP, LABEL_BIT(LABEL_STEP), "step", .remainder = "[outside steps]",
	  .exclusive = true },
};

const size_t grouping_count = COUNT_OF(grouping_table);

const struct grouping *grouping_of(enum label_kind by)
{
	for (size_t i = 0; i < grouping_count; i++)
		if (grouping_table[i].by == by)
			return &grouping_table[i];
	return NULL;
}

const struct grouping *grouping_named(const char *name)
{
	for (size_t i = 0; i < grouping_count; i++)
		if (strcmp(grouping_table[i].name, name) == 0)
			return &grouping_table[i];
	return NULL;
}

label_id grouping_remainder(const struct grouping *grouping)
{
	if (grouping->remainder == NULL)
		return LABEL_NONE;
	/* What lies outside every phase is a phase itself. */
	return label_get(grouping->by == LABEL_PHASE ? LABEL_PHASE : LABEL_REMAINDER,
			 grouping->remainder);
}

const struct grouping *grouping_of_remainder(label_id remainder)
{
	for (size_t i = 0; i < grouping_count; i++)
		if (grouping_remainder(&grouping_table[i]) == remainder)
			return &grouping_table[i];
	return grouping_of(LABEL_TIMER);
}

bool grouping_lists(enum label_kind by, label_id label)
{
	return by == LABEL_SUBJECT ? label_is_subject(label) : label_kind(label) == by;
}

bool grouping_applies(enum label_kind by, const struct trace *trace)
{
	if (by == LABEL_GROUP)
		return trace_has(trace, by);
	for (enum label_kind kind = LABEL_TIMER; kind < LABEL_REMAINDER; kind++)
		if (grouping_of(by)->reads & LABEL_BIT(kind) && trace_has(trace, kind))
			return true;
	return false;
}
