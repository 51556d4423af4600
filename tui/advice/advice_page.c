#include "tui/advice/advice_page.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "tui/advice/advice_phrases.h"
#include "tui/text/describe.h"

#define EXTERN "extern "

PRINTF_LIKE(4, 5)
static void add(struct advice_page *page, enum page_role role, const char *label,
		const char *format, ...)
{
	struct page_line line = { .role = role };
	va_list arguments;

	va_start(arguments, format);
	line.text = xvasprintf(format, arguments);
	va_end(arguments);
	snprintf(line.label, sizeof(line.label), "%s", label);
	RESERVE(page->lines, page->capacity, page->count + 1);
	page->lines[page->count++] = line;
}

void advice_page_free(struct advice_page *page)
{
	for (size_t i = 0; i < page->count; i++)
		free(page->lines[i].text);
	free(page->lines);
	*page = (struct advice_page){ 0 };
}

void advice_page_add_figures(struct advice_page *page, const struct advice *advice,
			     const struct advice_item *item)
{
	char *saving = advice_phrases_saving(advice, item);

	if (item->kind == ADVICE_SPLIT) {
		add(page, PAGE_FIGURE, "saves", "%s", saving);
		add(page, PAGE_FIGURE, "compile", "%s took %s, on the critical path",
		    label_shown(item->file), number_duration(item->duration).text);
	} else {
		add(page, PAGE_FIGURE, "saves", "%s in %s unit%s, or %s of all compiling", saving,
		    number_count(item->unit_count).text, describe_plural(item->unit_count),
		    number_percent(100.0 * (double)item->saving / (double)advice->total).text);
	}
	if (item->cost > 0)
		add(page, PAGE_FIGURE, "after", "a cost of %s, to build %s",
		    number_duration(item->cost).text,
		    item->kind == ADVICE_PRECOMPILE ? "the header and load it"
						    : "each instance once");
	if (item->settings != NULL)
		add(page, PAGE_FIGURE, "settings", "%s", item->settings);
	free(saving);
}

static void add_code(struct advice_page *page, const struct advice_item *item, size_t skipped)
{
	for (size_t i = 0; i < item->part_count; i++)
		add(page, PAGE_CODE, "", "%s", item->parts[i].code + skipped);
}

void advice_page_add_header(struct advice_page *page, const struct advice_item *item)
{
	add(page, PAGE_PROSE, "", "Save this as pch.h:");
	add_code(page, item, 0);
}

static void add_precompile_steps(struct advice_page *page, const struct advice_item *item)
{
	const bool gcc = starts_with(item->settings, "GCC");
	const bool cxx = strstr(item->settings, ", C++") != NULL;

	advice_page_add_header(page, item);
	add(page, PAGE_PROSE, "", "With CMake, add it to the target of these units:");
	add(page, PAGE_CODE, "", "target_precompile_headers(TARGET PRIVATE pch.h)");
	add(page, PAGE_PROSE, "", "Or compile it with their flags, and have each include it:");
	add(page, PAGE_CODE, "", "%s FLAGS -x %s-header pch.h -o pch.h.%s", cxx ? "$CXX" : "$CC",
	    cxx ? "c++" : "c", gcc ? "gch" : "pch");
	add(page, PAGE_CODE, "", "%s FLAGS -include pch.h -c SOURCE", cxx ? "$CXX" : "$CC");
}

static void add_split_steps(struct advice_page *page, const struct advice_item *item)
{
	if (item->part_count > 0)
		add(page, PAGE_PROSE, "",
		    "One function has most of the time. Break it up, over several sources.");
	else
		add(page, PAGE_PROSE, "", "Divide the source into several, or start it earlier.");
	add(page, PAGE_PROSE, "",
	    "The bound is met if the parts are equal and fill every idle job.");
}

void advice_page_add_steps(struct advice_page *page, const struct advice_item *item)
{
	switch (item->kind) {
	case ADVICE_DROP_INCLUDE:
		add(page, PAGE_PROSE, "",
		    "ptview cannot tell whether the code compiles without it.");
		add(page, PAGE_PROSE, "",
		    "A unit that needs the header must include it, and saves "
		    "nothing.");
		break;
	case ADVICE_PRECOMPILE:
		add_precompile_steps(page, item);
		break;
	case ADVICE_SPLIT:
		add_split_steps(page, item);
		break;
	default:
		add(page, PAGE_PROSE, "",
		    "Put this in a header, after the template and the types:");
		add_code(page, item, 0);
		add(page, PAGE_PROSE, "", "Put this in one source that already uses them:");
		add_code(page, item, strlen(EXTERN));
	}
}

static void add_amount(struct advice_page *page, int64_t amount, label_id label)
{
	char text[sizeof(page->lines->label)];

	snprintf(text, sizeof(text), "%8.15s", number_duration(amount).text);
	add(page, PAGE_FIGURE, text, "%s", label_shown(label));
}

/* "a.cc:3 > util/codecs.h:18 > <mutex>" */
static void add_chain(struct advice_page *page, const struct evidence_unit *unit)
{
	struct string_builder chain = { 0 };

	for (size_t i = 0; i < unit->chain_length; i++) {
		const struct pt_include *include = &unit->chain[i];
		const char *file = label_shown(include->includer);

		if (include->line == 0)
			string_builder_add(&chain, "command line > ");
		else
			string_builder_add(&chain, "%s:%" PRIu32 " > ",
					   i == 0 ? basename(file) : file, include->line);
	}
	add(page, PAGE_DETAIL, "", "%s%s", chain.text,
	    label_shown(unit->chain[unit->chain_length - 1].header));
	free(chain.text);
}

static void add_units(struct advice_page *page, const char *heading,
		      const struct evidence_unit *units, size_t count, size_t most)
{
	if (count > 0)
		add(page, PAGE_HEADING, "", "%s", heading);
	for (size_t i = 0; i < count && i < most; i++) {
		add_amount(page, units[i].saving, units[i].unit);
		if (units[i].chain_length > 0)
			add_chain(page, &units[i]);
	}
	if (count > most)
		add(page, PAGE_DETAIL, "", "and %s more",
		    number_count((int64_t)(count - most)).text);
}

void advice_page_add_evidence(struct advice_page *page, const struct advice_item *item,
			      const struct evidence *evidence, size_t most)
{
	size_t gaining = 0;

	if (item->part_count > 1)
		add(page, PAGE_HEADING, "", "What each adds to the saving");
	for (size_t i = 0; item->part_count > 1 && i < item->part_count; i++)
		add_amount(page, item->parts[i].saving, item->parts[i].label);
	while (gaining < evidence->count && !evidence->units[gaining].has_other_way)
		gaining++;
	add_units(page, item->cost > 0 ? "Units that gain, before the cost" : "Units that gain",
		  evidence->units, gaining, most);
	if (gaining < evidence->count)
		add_units(page, "Units that get the header another way", evidence->units + gaining,
			  evidence->count - gaining, most);
}
