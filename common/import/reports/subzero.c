/* Subzero's -timing, -timing-funcs and -timing-focus, in the old layout and the new. */
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/log/inclusive.h"

#define PLACES 6
#define PHASES "Total across all functions"
#define SUMMARY "Per-function summary"
#define CUMULATIVE " - Cumulative times:"
#define FLAT " - Flat times:"
#define LAST_LINE "Number of timer updates:"

static const struct log_report_kind subzero_kind = {
	.producer = "Subzero timing report",
	.compiler = "Subzero",
	.clock = "Subzero's timers",
	.rounding_ns = 500,
};

/* The stacks of timers, in the order in which a run prints them. */
enum subzero_stack {
	STACK_NONE,
	STACK_FOCUS,
	STACK_PHASES,
	STACK_SUMMARY
};

struct subzero_row {
	int64_t elapsed, calls;
	bool has_running_share; /* as in the newer flat tables */
	struct slice name;
};

struct subzero {
	struct tree tree;
	uint64_t first_line; /* of the unit, or 0 */
	bool any_rows, has_phases, has_focus, torn;

	/* The last table. */
	enum subzero_stack stack;
	label_id function; /* in focus */
	uint32_t top;	   /* where its rows go */
	bool open, titled, cumulative;
	bool repeats; /* it is the flat view of the table before */
};

/* "0.250000 25.0%  24 drive.scan", with a second share in flat tables; or "(25.0%): [24]". */
static bool read_row(const char *text, struct subzero_row *row)
{
	struct decimal time, share;

	if (strchr(text, '%') == NULL || (text = scan_find_fixed(text, PLACES)) == NULL ||
	    !scan_decimal(&text, &time))
		return false;
	*row = (struct subzero_row){ .elapsed = decimal_clamped(&time, SCALE_SECONDS) };
	if (scan_share(&text, 1)) {
		if (!scan_words(&text, ": [") || !scan_integer(&text, &row->calls) ||
		    !scan_words(&text, "]"))
			return false;
	} else {
		if (!scan_fixed(&text, 1, &share) || !scan_words(&text, "%"))
			return false;
		row->has_running_share = scan_fixed(&text, 1, &share) && scan_words(&text, "%");
		if (!scan_integer(&text, &row->calls))
			return false;
	}
	row->name = scan_name_before_note(text);
	return is_blank(*text) && row->name.length > 0 && row->calls >= 0;
}

static void close_unit(struct subzero *subzero, struct log *log)
{
	const struct log_report report = { .kind = &subzero_kind,
					   .line = subzero->first_line,
					   .incomplete = subzero->open };
	struct tree *tree = &subzero->tree;

	if (subzero->any_rows && subzero->torn) {
		log_torn(log, subzero->first_line, subzero_kind.compiler, 1);
	} else if (subzero->any_rows) {
		/* Functions and phases cover the same time, so functions become asides. */
		for (size_t i = 1; i < tree->node_count && subzero->has_phases; i++)
			tree->nodes[i].aside = label_is_subject(tree->nodes[i].label);
		if (subzero->has_phases && subzero->has_focus)
			log_warn(log, subzero->first_line,
				 "-timing-focus resets the timers of -timing, whose totals may be "
				 "too low");
		log_add_report(log, &report, tree);
	}
	*subzero = (struct subzero){ .tree = *tree };
}

static void open_table(struct subzero *subzero, struct log *log, const struct log_line *line,
		       enum subzero_stack stack, label_id function)
{
	/* A run prints each stack, and each function in focus, once. */
	bool repeated = stack < subzero->stack || (stack == subzero->stack && stack != STACK_FOCUS);

	if (stack == STACK_FOCUS && !repeated && subzero->first_line != 0)
		repeated = log_row(log, &subzero->tree, TREE_ROOT, function, false) + 1 <
			   subzero->tree.node_count;
	if (repeated)
		close_unit(subzero, log);
	if (subzero->first_line == 0) {
		subzero->first_line = line->number;
		inclusive_reset(&subzero->tree);
	}
	subzero->top = stack == STACK_FOCUS
			       ? log_row(log, &subzero->tree, TREE_ROOT, function, false)
			       : TREE_ROOT;
	subzero->stack = stack;
	subzero->function = function;
	subzero->has_phases |= stack == STACK_PHASES;
	subzero->has_focus |= stack == STACK_FOCUS;
	subzero->open = true;
	subzero->titled = subzero->repeats = false;
}

static bool read_title(struct subzero *subzero, struct log *log, const struct log_line *line)
{
	struct slice title = slice_of(line->text);
	const bool cumulative = slice_drop(&title, CUMULATIVE);

	if (!cumulative && !slice_drop(&title, FLAT))
		return false;
	const enum subzero_stack stack = slice_ends_with(title, PHASES)	   ? STACK_PHASES
					 : slice_ends_with(title, SUMMARY) ? STACK_SUMMARY
									   : STACK_FOCUS;
	const char *end = title.text + title.length, *word = end;

	while (word > title.text && !is_blank(word[-1]))
		word--;
	const label_id function =
		stack == STACK_FOCUS ? log_function(log, scan_trim(word, end)) : LABEL_NONE;

	if (subzero->open && subzero->cumulative && !cumulative && stack == subzero->stack &&
	    function == subzero->function)
		subzero->repeats = true;
	else
		open_table(subzero, log, line, stack, function);
	subzero->cumulative = cumulative;
	subzero->titled = true;
	return true;
}

/* Rows come by time, so a child may come before its parent. */
static uint32_t find_path(struct subzero *subzero, struct log *log, struct slice path)
{
	const char *end = path.text + path.length;
	uint32_t node = subzero->top;

	for (const char *name = path.text; name < end && !subzero->tree.too_deep;) {
		const char *dot = memchr(name, '.', (size_t)(end - name));

		if (dot == NULL)
			dot = end;
		node = log_row(log, &subzero->tree, node,
			       log_timer(log, LABEL_NONE, scan_trim(name, dot)), false);
		name = dot + 1;
	}
	return node;
}

static void add_row(struct subzero *subzero, struct log *log, const struct log_line *line,
		    const struct subzero_row *row)
{
	struct figures figures = figures_measured(HAS_CALLS);
	uint32_t node;

	if (subzero->stack == STACK_SUMMARY)
		node = log_row(log, &subzero->tree, TREE_ROOT, log_function(log, row->name), false);
	else if (subzero->cumulative)
		node = find_path(subzero, log, row->name);
	else
		node = log_row(log, &subzero->tree, subzero->top,
			       log_timer(log, LABEL_NONE, row->name), false);
	/* A repeated row means a torn table, unless the file ends inside its name. */
	if (subzero->tree.nodes[node].self.known != 0) {
		subzero->torn |= !line->unended;
		return;
	}
	figures.calls = row->calls;
	log_time(log, &figures, HAS_ELAPSED, row->elapsed);
	tree_add(&subzero->tree, node, &figures);
	subzero->any_rows = true;
}

static void subzero_read(void *state, struct log *log, const struct log_line *line)
{
	struct subzero *subzero = state;
	struct subzero_row row;

	if (subzero->open && strstr(line->text, LAST_LINE) != NULL) {
		log_note_named_row(log, true);
		subzero->open = false;
		return;
	}
	if (read_title(subzero, log, line)) {
		log_note_named_row(log, true);
		return;
	}
	if (!read_row(line->text, &row)) {
		if (subzero->open && !subzero->repeats &&
		    scan_find_fixed(line->text, PLACES) != NULL)
			log_unreadable(log, subzero_kind.compiler);
		return;
	}
	log_note_named_row(log, false);
	if (!subzero->open) {
		open_table(subzero, log, line, STACK_PHASES, LABEL_NONE);
		subzero->cumulative = !row.has_running_share;
	}
	subzero->repeats |= subzero->cumulative && row.has_running_share;
	/* A path that is cut short would move its time up the tree. */
	if (line->unended && subzero->titled && subzero->cumulative)
		return;
	/* A reset leaves rows of zeros behind. */
	if (!subzero->repeats && (row.calls != 0 || row.elapsed != 0))
		add_row(subzero, log, line, &row);
}

static void subzero_finish(void *state, struct log *log)
{
	struct subzero *subzero = state;

	close_unit(subzero, log);
	tree_free(&subzero->tree);
}

/* The share of a row: "25.0%". */
static bool is_cell(const struct printed_number *number)
{
	return *number->after == '%';
}

const struct importer subzero_importer = {
	.is_cell = is_cell,
	.cell_decimals = 1,
	.state_size = sizeof(struct subzero),
	.read_line = subzero_read,
	.finish = subzero_finish,
};
