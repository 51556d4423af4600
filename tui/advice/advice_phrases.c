#include "tui/advice/advice_phrases.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/names/family.h"
#include "common/trace/builds.h"
#include "tui/text/describe.h"
#include "tui/text/printable.h"
#include "tui/text/shorten.h"

#define DIRECTIVE "#include "
#define LEAST_NAME_WIDTH 16

/* A sentence in the parts that it is shortened by. */
struct wording {
	const char *before;
	label_id name; /* or LABEL_NONE */
	char *after, *remark;
};

struct number advice_phrases_amount(const struct advice_item *item)
{
	struct number amount;

	snprintf(amount.text, sizeof(amount.text), "%s%.20s",
		 item->is_upper_bound ? ADVICE_BOUND_MARK : "", number_duration(item->saving).text);
	return amount;
}

static const char *clock_of(const struct advice *advice)
{
	return advice->clock == METRIC_CPU ? "CPU" : "elapsed";
}

char *advice_phrases_saving(const struct advice *advice, const struct advice_item *item)
{
	return xasprintf("%s%s of %s time", item->is_upper_bound ? "at most " : "",
			 number_duration(item->saving).text,
			 item->kind == ADVICE_SPLIT ? "wall" : clock_of(advice));
}

static struct wording word_drop(const struct advice_item *item, bool tersely)
{
	const uint32_t others = item->other_way_count;

	return (struct wording){ "", item->file,
				 xasprintf(":%" PRIu32 ": drop %s if it can go", item->line,
					   item->parts[0].code + (tersely ? strlen(DIRECTIVE) : 0)),
				 others > 0 ? xasprintf(" (%s %s it another way)",
							number_count(others).text,
							others == 1 ? "unit gets" : "units get")
					    : NULL };
}

static struct wording word_precompile(const struct advice_item *item)
{
	struct string_builder headers = { 0 };

	for (size_t i = 0; i < item->part_count; i++) {
		string_builder_separate(&headers, ", ");
		string_builder_add(&headers, "%s", item->parts[i].code + strlen(DIRECTIVE));
	}
	return (struct wording){ "precompile ", LABEL_NONE, string_builder_finish(&headers), NULL };
}

static struct wording word_split(const struct advice_item *item)
{
	const bool function = item->part_count > 0;

	return (struct wording){ function ? "split the function " : "split ",
				 function ? item->parts[0].label : item->file,
				 xstrdup(" to save wall time"),
				 function ? xasprintf(" (cores stand idle while %s compiles)",
						      label_shown(item->file))
					  : xstrdup(" (cores stand idle while it compiles)") };
}

static struct wording word_extern_template(const struct advice_item *item)
{
	const label_id first = item->parts[0].label;

	if (item->part_count == 1)
		return (struct wording){ "extern template for ", first, xstrdup(""), NULL };
	return (struct wording){ "extern template for ", family_relabel(NULL, first), xstrdup(""),
				 xasprintf(" (%zu instances)", item->part_count) };
}

static struct wording wording_of(const struct advice_item *item, bool tersely)
{
	switch (item->kind) {
	case ADVICE_DROP_INCLUDE:
		return word_drop(item, tersely);
	case ADVICE_PRECOMPILE:
		return word_precompile(item);
	case ADVICE_SPLIT:
		return word_split(item);
	default:
		return word_extern_template(item);
	}
}

char *advice_phrases_sentence(const struct advice_item *item)
{
	const struct wording wording = wording_of(item, false);
	char *sentence = xasprintf("%s%s%s%s", wording.before,
				   wording.name != LABEL_NONE ? label_shown(wording.name) : "",
				   wording.after, wording.remark != NULL ? wording.remark : "");

	free(wording.after);
	free(wording.remark);
	return sentence;
}

/* Without its remark, and with as much of its name as fits. */
static char *shortened(const struct advice_item *item, size_t width)
{
	const struct wording wording = wording_of(item, true);
	char *after = printable(wording.after);
	const size_t used = strlen(wording.before) + printable_width(after);
	const size_t room = width > used + LEAST_NAME_WIDTH ? width - used : LEAST_NAME_WIDTH;
	char *name = wording.name != LABEL_NONE ? shorten_label(wording.name, room) : xstrdup("");
	char *sentence = xasprintf("%s%s%s", wording.before, name, after);
	char *fitted =
		printable_fit(sentence, width, wording.name != LABEL_NONE ? CUT_MIDDLE : CUT_END);

	free(sentence);
	free(name);
	free(after);
	free(wording.after);
	free(wording.remark);
	return fitted;
}

char *advice_phrases_fit(const struct advice_item *item, size_t width)
{
	char *raw = advice_phrases_sentence(item), *whole = printable(raw);

	free(raw);
	if (printable_width(whole) <= width)
		return whole;
	free(whole);
	return shortened(item, width);
}

char *advice_phrases_opening(const struct advice *advice)
{
	const char *verdict = advice->count == 0  ? "No change is known to save enough to measure."
			      : advice->count > 1 ? "Savings overlap: do not add them up."
						  : "";
	struct string_builder text = { 0 };

	if (advice->total > 0)
		string_builder_add(&text, "Compiling took %s of %s time.",
				   number_duration(advice->total).text, clock_of(advice));
	if (*verdict != '\0')
		string_builder_separate(&text, " ");
	string_builder_add(&text, "%s", verdict);
	return string_builder_finish(&text);
}

void advice_phrases_add_gaps(struct strings *lines, const struct advice *advice,
			     const struct trace *trace)
{
	const size_t before = lines->count;
	const uint32_t runs = trace_run_count(trace);
	const uint32_t lacking = (advice->without_graph + runs - 1) / runs;

	if (advice->with_headers == 0)
		strings_add(lines, "No header was recorded, so there is no advice on headers.");
	else if (advice->without_graph == advice->with_headers)
		strings_add(lines, "There is no include graph, so no #include line was weighed.");
	else if (lacking > 0)
		strings_add(lines, "%s %s no include graph, and count%s for no #include line.",
			    number_count(lacking).text, lacking == 1 ? "unit has" : "units have",
			    lacking == 1 ? "s" : "");
	if (builds_count(trace) == 0)
		strings_add(lines, "There are no steps, so there is no advice on what to split.");
	if (lines->count > before)
		strings_add(lines,
			    "To get the rest, build with GCC or Clang under: ptview record -- "
			    "COMMAND");
}
