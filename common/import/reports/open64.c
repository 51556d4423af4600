/* The timing reports in Open64's trace file: of regions, of functions and of the whole source. */
#include <stdlib.h>
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/log/inclusive.h"

#define BAR "========================================"
#define BAR_LENGTH 71
#define WHOLE "Total Back End"
#define PER_FUNCTION "Back End on PU"
#define GENERATOR "Total Code Generator"
#define READING "Reading IR"

static const struct log_report_kind open64_kind = {
	.producer = "Open64 timing report",
	.compiler = "Open64",
	.clock = "Open64's timers",
	.lack = "lacks the part for the whole source",
	.rounding_ns = 1000,
};

enum open64_level {
	LEVEL_NONE,
	LEVEL_REGION,
	LEVEL_FUNCTION,
	LEVEL_SOURCE
};

struct open64 {
	uint64_t first_line; /* of the unit, or 0 */
	struct tree functions;
	bool torn;

	/* The last report. That of a region is dropped if its function has a later one. */
	enum open64_level level;
	char *subject; /* NULL if the title is missing */
	struct tree rows;
	bool closed, has_indents;
	uint32_t whole, per_function, block; /* the rows that others go under */
	size_t block_indent;
};

static bool scan_time(const char **cursor, char suffix, int64_t *nanoseconds)
{
	struct decimal time;

	if (!scan_decimal(cursor, &time) || time.fraction.length < 2 || **cursor != suffix)
		return false;
	++*cursor;
	*nanoseconds = decimal_clamped(&time, SCALE_SECONDS);
	return true;
}

/* Where "0.900000u" begins, or NULL. */
static const char *find_cells(const char *text)
{
	for (const char *end = text; (end = strstr(end, "u ")) != NULL; end++) {
		const char *start = end;

		while (start > text && (is_digit(start[-1]) || start[-1] == '.'))
			start--;
		if (start < end && start > text && is_blank(start[-1]))
			return start;
	}
	return NULL;
}

static bool read_cells(struct log *log, const char *text, struct figures *figures)
{
	int64_t user, system, elapsed, memory;

	if (!scan_time(&text, 'u', &user) || !scan_time(&text, 's', &system) ||
	    !scan_time(&text, 'e', &elapsed) || !is_break(*text))
		return false;
	*figures = figures_measured(HAS_MEMORY | MEMORY_IS_PEAK);
	if (scan_integer(&text, &memory)) {
		if (*text == 'm')
			figures->memory = memory;
		else if (*text == '\0')
			*figures = figures_measured(0);
	}
	log_split_time(log, figures, user, system);
	log_time(log, figures, HAS_ELAPSED, elapsed);
	return true;
}

static void keep_function(struct open64 *open64, struct log *log)
{
	const struct tree *rows = &open64->rows;
	uint32_t *copies = xcalloc(rows->node_count, sizeof(*copies));

	copies[TREE_ROOT] = log_row(log, &open64->functions, TREE_ROOT,
				    log_function(log, slice_of(open64->subject)), false);
	tree_add(&open64->functions, copies[TREE_ROOT],
		 &(struct figures){ .calls = 1, .known = HAS_CALLS });
	for (uint32_t i = 1; i < rows->node_count; i++) {
		const struct node *row = &rows->nodes[i];

		copies[i] = log_row(log, &open64->functions, copies[row->parent], row->label,
				    row->aside);
		inclusive_copy(&open64->functions, copies[i], rows, i);
	}
	free(copies);
}

static uint32_t find_row(const struct tree *tree, const char *name)
{
	const label_id label = label_timer(NULL, name);

	for (uint32_t i = 1; i < tree->node_count; i++)
		if (tree->nodes[i].label == label)
			return i;
	return TREE_ROOT;
}

/* The source's figure for reading also holds what was read outside any function. */
static void move_reading(struct tree *tree, uint32_t reading, uint32_t whole)
{
	const struct node row = tree->nodes[reading];

	if (row.parent == whole || row.self.elapsed <= tree->nodes[row.parent].self.elapsed)
		return;
	inclusive_deduct(&tree->nodes[reading].self, &row.self);
	tree_add(tree, tree_child(tree, whole, row.label), &row.self);
}

static void close_unit(struct open64 *open64, struct log *log)
{
	const bool has_source = open64->level == LEVEL_SOURCE;
	struct tree *tree = &open64->rows;

	if (!has_source)
		inclusive_reset(tree);
	const uint32_t whole = has_source ? open64->whole : TREE_ROOT;
	const struct log_report report = { .kind = &open64_kind,
					   .line = open64->first_line,
					   .name = has_source ? open64->subject : NULL,
					   .incomplete = whole == TREE_ROOT };

	if (whole != TREE_ROOT && !open64->closed && open64->subject != NULL)
		log_warn(log, open64->first_line,
			 "the Open64 report is cut short, and lacks its last rows");
	if (open64->functions.node_count > 1) {
		const uint32_t reading = find_row(tree, READING);

		inclusive_add_functions(tree, whole, &open64->functions);
		if (whole != TREE_ROOT && reading != TREE_ROOT)
			move_reading(tree, reading, whole);
	}
	if (open64->torn)
		log_torn(log, open64->first_line, open64_kind.compiler, 1);
	else
		log_add_report(log, &report, tree);
	open64->first_line = 0;
	open64->torn = false;
}

static void put_away_report(struct open64 *open64, struct log *log)
{
	if (open64->level != LEVEL_NONE && open64->rows.node_count > 1) {
		if (open64->level == LEVEL_SOURCE)
			close_unit(open64, log);
		else
			keep_function(open64, log);
	}
	open64->level = LEVEL_NONE;
}

static void open_report(struct open64 *open64, struct log *log, enum open64_level level,
			char *subject)
{
	/* A region's report shows its function's running totals, which the next one repeats. */
	if (open64->level == LEVEL_REGION && level != LEVEL_SOURCE &&
	    strcmp(subject, open64->subject) == 0)
		open64->level = LEVEL_NONE;
	put_away_report(open64, log);
	free(open64->subject);
	open64->subject = subject;
	open64->level = level;
	open64->closed = open64->has_indents = false;
	open64->whole = open64->per_function = open64->block = TREE_ROOT;
	inclusive_reset(&open64->rows);
}

static bool read_title(struct open64 *open64, struct log *log, const struct log_line *line)
{
	static const char *const titles[] = {
		[LEVEL_REGION] = ": CG Timing Report",
		[LEVEL_FUNCTION] = ": Back End Timing Report",
		[LEVEL_SOURCE] = ": Compilation Timing Report",
	};

	if (strstr(line->text, " Timing Report") == NULL)
		return false;
	for (enum open64_level level = LEVEL_REGION; level <= LEVEL_SOURCE; level++) {
		const char *end = strstr(line->text, titles[level]),
			   *number = strstr(line->text, " (#");

		if (end == NULL)
			continue;
		if (level == LEVEL_FUNCTION && number != NULL && number < end)
			end = number;
		const struct slice subject = scan_trim(line->text, end);

		open_report(open64, log, level, xstrndup(subject.text, subject.length));
		return true;
	}
	return false;
}

static label_id label_of(struct log *log, struct slice name)
{
	if (slice_is(name, "Extended BLock Optimization"))
		name = slice_of("Extended Block Optimization");
	return log_timer(log, LABEL_NONE, name);
}

static bool is_beside_functions(struct slice name)
{
	return slice_is(name, PER_FUNCTION) || slice_is(name, "Build Class Hierarchy") ||
	       slice_is(name, "Tag propagation");
}

/* Any indent is one level. The code generator's block needs none, as pasting may have lost it. */
static bool is_in_block(const struct open64 *open64, struct slice name, size_t indent)
{
	if (open64->block == TREE_ROOT)
		return false;
	return indent > open64->block_indent ||
	       (open64->rows.nodes[open64->block].label == label_timer(NULL, GENERATOR) &&
		!is_beside_functions(name) && !slice_is(name, GENERATOR) &&
		!slice_is(name, "WHIRL SSA PreOPT Emitter") && !open64->has_indents);
}

/* Most rows in no block lie inside the row for the function. */
static uint32_t place_row(struct open64 *open64, struct log *log, struct slice name, size_t indent)
{
	const bool in_block = is_in_block(open64, name, indent);
	uint32_t parent = in_block ? open64->block : open64->per_function;

	open64->has_indents |= in_block && indent > open64->block_indent;
	if (parent == TREE_ROOT || is_beside_functions(name))
		parent = open64->whole;
	/* These run inside whichever phases need them. */
	const uint32_t node = log_row(log, &open64->rows, parent, label_of(log, name),
				      slice_is(name, "Compute Frequency") ||
					      slice_is(name, "Calculate_Dominators"));

	if (slice_is(name, WHOLE))
		open64->whole = node;
	if (slice_is(name, PER_FUNCTION))
		open64->per_function = node;
	if (!in_block) {
		open64->block = node;
		open64->block_indent = indent;
	}
	return node;
}

static void read_row(struct open64 *open64, struct log *log, const struct log_line *line)
{
	const char *cells = find_cells(line->text);
	struct figures figures;

	if (cells == NULL)
		return;
	const struct slice name = scan_trim(line->text, cells);

	if (name.length == 0 || !read_cells(log, cells, &figures)) {
		if (open64->level != LEVEL_NONE && !open64->closed)
			log_unreadable(log, open64_kind.compiler);
		return;
	}
	if (open64->level == LEVEL_NONE || open64->closed ||
	    (slice_is(name, WHOLE) && open64->rows.node_count > 1))
		open_report(open64, log, LEVEL_SOURCE, NULL);
	if (open64->first_line == 0) {
		open64->first_line = line->number;
		inclusive_reset(&open64->functions);
	}
	const uint32_t node = place_row(open64, log, name, (size_t)(name.text - line->text));

	/* A report has each row once. */
	open64->torn |= open64->subject != NULL && open64->rows.nodes[node].self.known != 0;
	tree_add(&open64->rows, node, &figures);
}

static void open64_read(void *state, struct log *log, const struct log_line *line)
{
	struct open64 *open64 = state;
	const char *bar = strstr(line->text, BAR);

	if (bar == NULL) {
		if (!read_title(open64, log, line))
			read_row(open64, log, line);
	} else if (strspn(bar, "=") == BAR_LENGTH && bar[BAR_LENGTH] == '\0') {
		log_learn_prefix(log, bar);
		open64->closed = open64->rows.node_count > 1;
	}
}

static void open64_finish(void *state, struct log *log)
{
	struct open64 *open64 = state;

	put_away_report(open64, log);
	if (open64->first_line != 0)
		close_unit(open64, log);
	tree_free(&open64->functions);
	tree_free(&open64->rows);
	free(open64->subject);
}

/* The user time of a row: "0.900000u". */
static bool is_cell(const struct printed_number *number)
{
	return *number->after == 'u' && number->decimals >= 2;
}

const struct importer open64_importer = {
	.is_cell = is_cell,
	.state_size = sizeof(struct open64),
	.read_line = open64_read,
	.finish = open64_finish,
};
