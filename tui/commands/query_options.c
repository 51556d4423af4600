#include "tui/commands/query_options.h"

#include <string.h>
#include <unistd.h>

#include "common/base/string_builder.h"
#include "common/names/family.h"
#include "tui/text/column.h"

#define COUNTER_PREFIX "counter:"

enum {
	FLAG_BY = 1024,
	FLAG_CHAINS,
	FLAG_FAMILIES,
	FLAG_SCAFFOLDING,
	FLAG_SORT,
	FLAG_ORDER,
	FLAG_SELF,
	FLAG_REVERSE,
	FLAG_TOP,
	FLAG_FORMAT,
	FLAG_SCOPE, /* plus the kind of label */
};

const struct flag query_options_flags[] = {
	{ FLAG_BY, "by", "KIND",
	  "what the rows are: tree (default), timer, phase, source, function, header, template, "
	  "declaration, unit, directory, group, file, step" },
	{ FLAG_CHAINS, "chains", NULL,
	  "nest each function, header, template or declaration under the one that led to it" },
	{ FLAG_FAMILIES, "families", NULL, "join the instances of a template or function" },
	{ FLAG_SCAFFOLDING, "scaffolding", NULL,
	  "show pass managers and each level of recursion, as JSON and CSV always do" },
	{ FLAG_SCOPE + LABEL_TIMER, "timer", "NAME", "keep only the time in this timer" },
	{ FLAG_SCOPE + LABEL_FUNCTION, "function", "NAME", "keep only the time in this function" },
	{ FLAG_SCOPE + LABEL_UNIT, "unit", "NAME",
	  "keep only the time in this unit, or in those that match a glob" },
	{ FLAG_SCOPE + LABEL_HEADER, "header", "NAME", "keep only the time in this header" },
	{ FLAG_SCOPE + LABEL_TEMPLATE, "template", "NAME", "keep only the time in this template" },
	{ FLAG_SCOPE + LABEL_DECLARATION, "declaration", "NAME",
	  "keep only the time in this declaration" },
	{ FLAG_SCOPE + LABEL_PHASE, "phase", "NAME",
	  "keep only the time in this phase: 'front end', optimiser, 'code generator' or other" },
	{ FLAG_SCOPE + LABEL_GROUP, "group", "NAME", "keep only the time in this group of timers" },
	{ FLAG_SORT, "sort", "KEY",
	  "sort by: elapsed (default), user, system, cpu, calls, memory, peak, wall, start, "
	  "name, " COUNTER_PREFIX "NAME" },
	{ FLAG_ORDER, "order", "PART", "sort a comparison by: change (default), percent, a, b" },
	{ FLAG_SELF, "self", NULL, "sort by and show self time, which excludes a row's children" },
	{ FLAG_REVERSE, "reverse", NULL, "reverse the order" },
	{ FLAG_TOP, "top", "N", "print only the first N rows; in a tree, the N costliest" },
	{ FLAG_FORMAT, "format", "FORMAT",
	  "print as: text (default), json, csv, markdown, folded; or chrome, a build's steps for "
	  "Perfetto" },
	{ 0 },
};

struct query_options query_options_default(void)
{
	return (struct query_options){ .query = { .by = LABEL_TIMER } };
}

static void take_by(struct query_options *options, const char *word)
{
	const bool tree = strcmp(word, "tree") == 0;
	const struct grouping *grouping = tree ? grouping_of(LABEL_TIMER) : grouping_named(word);
	struct string_builder names = { 0 };

	if (grouping == NULL) {
		for (size_t i = 0; i < grouping_count; i++)
			string_builder_add(&names, "%s%s", i + 1 < grouping_count ? ", " : " or ",
					   grouping_table[i].name);
		usage_error("--by takes tree%s, not '%s'", names.text, word);
	}
	options->by_given = true;
	options->query.nested = tree;
	options->query.by = grouping->by;
}

static struct measure measure_by_name(const char *word)
{
	if (starts_with(word, COUNTER_PREFIX))
		return (struct measure){
			.metric = METRIC_COUNTER,
			.counter = label_get(LABEL_COUNTER, word + strlen(COUNTER_PREFIX)),
		};
	for (struct measure measure = { 0 }; measure.metric < METRIC_COUNTER; measure.metric++)
		if (strcmp(word, measure_name(measure)) == 0)
			return measure;
	usage_error("--sort takes elapsed, user, system, cpu, calls, memory, peak, wall, start, "
		    "name or " COUNTER_PREFIX "NAME, not '%s'",
		    word);
}

static void take_sort(struct query_options *options, const char *word)
{
	struct sort *sort = &options->sort;
	const bool self = sort->measure.self;

	if (strcmp(word, "name") == 0) {
		sort->key = SORT_NAME;
		return;
	}
	options->sort_given = true;
	sort->key = sort->key == SORT_NAME ? SORT_AMOUNT : sort->key;
	sort->measure = measure_by_name(word);
	sort->measure.self = self;
}

static enum sort_key order_by_name(const char *word)
{
	static const char *const names[] = {
		[SORT_AMOUNT] = "change", [SORT_A] = "a", [SORT_B] = "b", [SORT_PERCENT] = "percent"
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (names[i] != NULL && strcmp(word, names[i]) == 0)
			return (enum sort_key)i;
	usage_error("--order takes change, percent, a or b, not '%s'", word);
}

static void take_format(struct query_options *options, const char *word)
{
	options->format_given = true;
	if (!printout_format_by_name(word, &options->format))
		usage_error("--format takes text, json, csv, markdown, folded or chrome, not '%s'",
			    word);
}

static void take_scope(struct scope *scope, enum label_kind kind, const char *name)
{
	/* Half is left for drilling in and for the sides of a comparison. */
	if (scope->term_count == SCOPE_MAX_TERMS / 2)
		usage_error("at most %d scopes can be given", SCOPE_MAX_TERMS / 2);
	scope->terms[scope->term_count++] = (struct scope_term){ .kind = kind, .text = name };
}

bool query_options_take(struct query_options *options, int code, const char *argument)
{
	if (code >= FLAG_SCOPE && code < FLAG_SCOPE + LABEL_REMAINDER)
		take_scope(&options->query.scope, (enum label_kind)(code - FLAG_SCOPE), argument);
	else if (code == FLAG_BY)
		take_by(options, argument);
	else if (code == FLAG_CHAINS)
		options->chains = true;
	else if (code == FLAG_FAMILIES)
		options->families = true;
	else if (code == FLAG_SCAFFOLDING)
		options->scaffolding = true;
	else if (code == FLAG_SORT)
		take_sort(options, argument);
	else if (code == FLAG_ORDER)
		options->sort.key = order_by_name(argument);
	else if (code == FLAG_SELF)
		options->sort.measure.self = true;
	else if (code == FLAG_REVERSE)
		options->sort.reverse = true;
	else if (code == FLAG_TOP)
		options->top = (size_t)usage_number("--top", argument, 1, INT32_MAX);
	else if (code == FLAG_FORMAT)
		take_format(options, argument);
	else
		return false;
	return true;
}

void query_options_finish(struct query_options *options, int argc, char **argv)
{
	struct query *query = &options->query;

	if (options->chains && !grouping_of(query->by)->chains)
		usage_error("--chains needs --by header, template or function, or --by declaration "
			    "or source");
	if (options->format == PRINTOUT_CHROME && (query->scope.term_count > 0 || options->top > 0))
		usage_error("--format chrome writes every step, so it takes no scope and no --top");
	query->nested |= options->chains || !options->by_given || query->by == LABEL_DIRECTORY;
	query->folded = query_options_for_people(options) && !options->scaffolding;
	if (options->families)
		query->relabel = family_relabel;
	if (optind >= argc)
		usage_error("no file or directory was given");
	options->paths = (const char *const *)argv + optind;
	options->path_count = (size_t)(argc - optind);
}

bool query_options_want_print(const struct query_options *options)
{
	return options->format_given || !isatty(STDOUT_FILENO);
}

bool query_options_for_people(const struct query_options *options)
{
	return options->format == PRINTOUT_TEXT || options->format == PRINTOUT_MARKDOWN;
}
