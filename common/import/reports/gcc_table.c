/* GCC's -ftime-report as a table, in the layouts of versions 4 to 16. */
#include "common/import/reports/gcc_table.h"

#include <string.h>

#include "common/import/log/held_reports.h"
#include "common/import/log/importer.h"
#include "common/import/log/inclusive.h"

#define PLACES 2
#define PHASE "phase "
#define DETAIL "`-"
#define TOTAL "TOTAL"

static const struct log_report_kind gcc_kind = {
	.producer = "gcc -ftime-report",
	.compiler = "GCC",
	.clock = "GCC's timers, to 10 ms",
	.rounding_ns = 5000000,
	.granularity_ns = GCC_TABLE_GRANULARITY_NS,
};

enum gcc_column {
	USER,
	SYSTEM,
	WALL,
	COLUMN_COUNT
};

#define ALL_COLUMNS (1u << USER | 1u << SYSTEM | 1u << WALL)

struct gcc_row {
	struct slice name;
	int64_t times[COLUMN_COUNT]; /* in the order printed */
	unsigned time_count;
	unsigned columns; /* a bit for each, where the cells are labelled */
	bool indented, has_memory;
	int64_t memory;
};

struct gcc_table {
	struct tree tree;
	struct held_reports held;

	/* The open report. */
	uint64_t first_line; /* or 0 */
	bool has_heading, heading_has_user;
	unsigned columns; /* of the first row; 0 until then */
	bool indented, has_memory, has_total;
	uint32_t last_row;
	enum report_state state;
	struct log_damage damage;
};

/*
 * Ordinary rows add up to the total. The phases cover the same time again. The other timers named
 * here run beside the ordinary ones, though only some are marked with a bar.
 */
static bool is_aside(struct slice name)
{
	return slice_starts_with(name, PHASE) || slice_starts_with(name, "|") ||
	       slice_is(name, "callgraph functions expansion") ||
	       slice_is(name, "callgraph ipa passes") || slice_is(name, "module import") ||
	       slice_is(name, "module export") || slice_is(name, "module mapper");
}

uint32_t gcc_table_node(struct log *log, struct tree *tree, struct slice name)
{
	if (slice_is(name, TOTAL))
		return TREE_ROOT;
	return log_row(log, tree, TREE_ROOT, log_timer(log, LABEL_NONE, name), is_aside(name));
}

/* Is there a whole cell, such as "0.05 (  8%)" or "1710k ( 10%)", anywhere in the text? */
static bool has_cell(const char *text)
{
	for (const char *end = text; (end = strstr(end, "%)")) != NULL; end++) {
		const char *start = end;

		while (start > text && (is_digit(start[-1]) || is_blank(start[-1])))
			start--;
		if (start == text || *--start != '(')
			continue;
		while (start > text && is_blank(start[-1]))
			start--;
		if (start - text > PLACES && start[-PLACES - 1] == '.' && is_digit(start[-1]))
			return true;
		if (start - text > 1 && strchr("kM", start[-1]) != NULL && is_digit(start[-2]))
			return true;
	}
	return false;
}

/*
 * Is the text after a row harmless? Another job's row would go on with a cell, or with a name and a
 * colon.
 */
static bool is_note(const char *text)
{
	return is_break(*text) &&
	       !(has_cell(text) && (is_digit(*skip_blanks(text)) || strchr(text, ':') != NULL));
}

static bool scan_bytes(const char **cursor, int64_t *bytes, bool *has_unit)
{
	static const char units[] = "kMG";
	const char *text = *cursor, *unit = NULL;

	if (!scan_integer(&text, bytes))
		return false;
	if (scan_words(&text, "kB"))
		unit = units;
	else if (*text != '\0' && (unit = strchr(units, *text)) != NULL)
		text++;
	*has_unit = unit != NULL;
	if (*has_unit &&
	    __builtin_mul_overflow(*bytes, INT64_C(1024) << 10 * (unit - units), bytes))
		return false;
	*cursor = text;
	return true;
}

static bool scan_time_cell(const char **cursor, struct gcc_row *row)
{
	static const char *const labels[COLUMN_COUNT] = { "usr", "sys", "wall" };
	const char *text = *cursor;
	struct decimal time;

	if (!scan_fixed(&text, PLACES, &time) || !scan_share(&text, 0))
		return false;
	row->times[row->time_count++] = decimal_clamped(&time, SCALE_SECONDS);
	for (unsigned column = 0; column < COLUMN_COUNT; column++)
		if (scan_words(&text, labels[column]))
			row->columns |= 1u << column;
	*cursor = text;
	return true;
}

static bool read_cells(const char *text, struct gcc_row *row)
{
	bool has_unit;

	while (row->time_count < COLUMN_COUNT && scan_time_cell(&text, row))
		continue;
	const char *memory = text;

	if (scan_bytes(&memory, &row->memory, &has_unit) && scan_share(&memory, 0)) {
		scan_words(&memory, "ggc");
		row->has_memory = true;
		text = memory;
	}
	if (!is_note(text))
		return false;
	if (row->columns != 0)
		return (unsigned)__builtin_popcount(row->columns) == row->time_count;
	return row->time_count == COLUMN_COUNT || (row->time_count == 1 && row->has_memory);
}

/* A timer's name holds no cell, and no piece of a diagnostic or of another row. */
static bool is_name(struct slice name)
{
	return name.length > 0 && !is_digit(name.text[0]) && !slice_holds(name, "%)") &&
	       !slice_holds(name, " | ") && !slice_holds(name, " " PHASE);
}

/* A name may hold colons. A colon after a blank ends the name, so cells must follow it. */
static bool read_row(const char *line, struct gcc_row *row)
{
	const char *text = skip_blanks(line);

	for (const char *colon = text; (colon = strchr(colon, ':')) != NULL; colon++) {
		const char *cells = colon + 1;

		*row = (struct gcc_row){ .name = scan_trim(text, colon), .indented = text > line };
		if (scan_time_cell(&cells, row))
			return read_cells(cells, row) && is_name(row->name);
		if (colon > text && is_blank(colon[-1]))
			return false;
	}
	return false;
}

/* Just past the next "TOTAL :", or NULL. */
static const char *find_total(const char *text)
{
	while ((text = strstr(text, TOTAL)) != NULL) {
		text += strlen(TOTAL);
		if (scan_words(&text, ":"))
			return text;
	}
	return NULL;
}

/* Any compilation allocates many kilobytes, so memory with no unit has been cut short. */
static bool read_total(const char *text, struct gcc_row *row)
{
	struct decimal time;

	*row = (struct gcc_row){ .name = slice_of(TOTAL) };
	while (row->time_count < COLUMN_COUNT && scan_fixed(&text, PLACES, &time))
		row->times[row->time_count++] = decimal_clamped(&time, SCALE_SECONDS);
	if (scan_share(&text, 0))
		return false;
	scan_bytes(&text, &row->memory, &row->has_memory);
	return row->time_count > 0 && is_note(text);
}

/* Where the host has only clock(3), the heading lists three times and the rows hold one. */
static unsigned columns_of(const struct gcc_table *gcc, const struct gcc_row *row)
{
	if (row->columns != 0)
		return row->columns;
	if (row->time_count == COLUMN_COUNT)
		return ALL_COLUMNS;
	return gcc->heading_has_user ? 1u << USER : 1u << WALL;
}

static struct figures figures_of(struct log *log, const struct gcc_row *row, unsigned columns)
{
	struct figures figures = figures_measured(row->has_memory ? HAS_MEMORY : 0);

	figures.memory = row->has_memory ? row->memory : 0;
	if (columns & 1u << WALL)
		log_time(log, &figures, HAS_ELAPSED, row->times[row->time_count - 1]);
	if ((columns & 1u << USER) && (columns & 1u << SYSTEM))
		log_split_time(log, &figures, row->times[0], row->times[1]);
	else if (columns & 1u << USER)
		log_time(log, &figures, HAS_CPU, row->times[0]);
	return figures;
}

/*
 * When TOTAL is missing, the sum of the phases stands in, unless the ordinary rows add up to more.
 */
static void estimate_total(struct tree *tree)
{
	struct figures phases = { 0 }, plain = { 0 };

	for (size_t i = 1; i < tree->node_count; i++) {
		const struct node *node = &tree->nodes[i];

		if (!node->aside)
			figures_add(&plain, &node->self);
		else if (node->depth == 1 && starts_with(label_name(node->label), PHASE))
			figures_add(&phases, &node->self);
	}
	if (phases.elapsed >= plain.elapsed)
		tree_add(tree, TREE_ROOT, &phases);
}

static void close_report(struct gcc_table *gcc, struct log *log, bool ended)
{
	const struct log_report report = { .kind = &gcc_kind,
					   .line = gcc->first_line,
					   .incomplete = !gcc->has_total,
					   .damage = gcc->damage };

	if (gcc->first_line == 0)
		return;
	/* Damage while another report is unfinished comes from that report's cells. */
	if (gcc->state == REPORT_SOUND && gcc->damage.count > 0 && held_reports_tear(&gcc->held))
		gcc->state = REPORT_TORN;
	if (report.incomplete)
		estimate_total(&gcc->tree);
	if (gcc->columns == 0 && gcc->state == REPORT_SOUND)
		gcc->state = REPORT_EMPTY;
	held_reports_add(&gcc->held, log, &report, &gcc->tree, gcc->state, ended);
	*gcc = (struct gcc_table){ .tree = gcc->tree, .held = gcc->held };
}

static void open_report(struct gcc_table *gcc, const struct log_line *line, bool has_heading)
{
	if (gcc->first_line != 0)
		return;
	gcc->first_line = line->number;
	gcc->has_heading = has_heading;
	if (!has_heading && held_reports_resume(&gcc->held))
		gcc->state = REPORT_REST;
	inclusive_reset(&gcc->tree);
}

static bool read_heading(struct gcc_table *gcc, struct log *log, const struct log_line *line)
{
	const char *heading = strstr(line->text, "Time variable"), *rest = heading;
	bool has_user = false;

	if (heading != NULL) {
		has_user = scan_words(&rest, "Time variable usr");
		if (!has_user && !scan_words(&rest, "Time variable wall"))
			return false;
	} else if ((heading = strstr(line->text, "Execution times (seconds)")) == NULL) {
		return false;
	}
	log_learn_prefix(log, heading);
	close_report(gcc, log, false);
	open_report(gcc, line, true);
	gcc->heading_has_user = has_user;
	return true;
}

static void add_row(struct gcc_table *gcc, struct log *log, const struct log_line *line,
		    struct gcc_row *row)
{
	const unsigned columns = columns_of(gcc, row);
	uint32_t node;

	if (gcc->columns == 0) {
		gcc->columns = columns;
		gcc->has_memory = row->has_memory;
		gcc->indented = row->indented || line->marked;
	}
	/* Other output before a row would pass for a part of its name. */
	if (columns != gcc->columns || row->has_memory != gcc->has_memory ||
	    (gcc->has_heading && !line->marked && row->indented != gcc->indented)) {
		log_note_damage(log, &gcc->damage);
		return;
	}
	if (slice_starts_with(row->name, DETAIL)) {
		const struct slice name = scan_trim(row->name.text + strlen(DETAIL),
						    row->name.text + row->name.length);

		node = log_row(log, &gcc->tree, gcc->last_row, log_timer(log, LABEL_NONE, name),
			       true);
	} else {
		node = gcc->last_row = gcc_table_node(log, &gcc->tree, row->name);
	}
	const struct figures figures = figures_of(log, row, columns);

	/* Each phase is printed once. */
	if (gcc->has_heading && gcc->tree.nodes[node].self.known != 0 &&
	    slice_starts_with(row->name, PHASE))
		gcc->state = REPORT_TORN;
	tree_add(&gcc->tree, node, &figures);
}

static void add_total(struct gcc_table *gcc, struct log *log, const struct gcc_row *row)
{
	if (gcc->columns == 0)
		gcc->columns = columns_of(gcc, row);
	gcc->has_total = (unsigned)__builtin_popcount(gcc->columns) == row->time_count;
	if (!gcc->has_total)
		return;
	const struct figures figures = figures_of(log, row, gcc->columns);

	tree_add(&gcc->tree, TREE_ROOT, &figures);
}

static void read_total_line(struct gcc_table *gcc, struct log *log, const struct log_line *line,
			    const char *cells)
{
	struct gcc_row row;
	const bool sound = read_total(cells, &row);

	if (gcc->first_line == 0 && gcc->held.awaited == 0 && !(sound && row.has_memory))
		return;
	open_report(gcc, line, false);
	if (sound)
		add_total(gcc, log, &row);
	/* Another job's cells in this line show that the two write at once. */
	if (!gcc->has_total && gcc->state == REPORT_SOUND &&
	    (held_reports_tear(&gcc->held) || has_cell(line->text)))
		gcc->state = REPORT_TORN;
	close_report(gcc, log, gcc->has_total || gcc->state != REPORT_SOUND);
}

static void gcc_table_read(void *state, struct log *log, const struct log_line *line)
{
	struct gcc_table *gcc = state;
	const char *total;
	struct gcc_row row;

	for (total = find_total(line->text); total != NULL; total = find_total(total))
		read_total_line(gcc, log, line, total);
	if (read_heading(gcc, log, line) || !has_cell(line->text) || find_total(line->text) != NULL)
		return;
	if (read_row(line->text, &row)) {
		open_report(gcc, line, false);
		add_row(gcc, log, line, &row);
	} else if (gcc->first_line != 0) {
		log_note_damage(log, &gcc->damage);
	}
}

static void gcc_table_finish(void *state, struct log *log)
{
	struct gcc_table *gcc = state;

	close_report(gcc, log, false);
	held_reports_release(&gcc->held, log);
	tree_free(&gcc->tree);
}

/* "0.05 (  8%)", or "TOTAL : 0.62  0.04". */
static bool is_cell(const struct printed_number *number)
{
	return *skip_blanks(number->after) == '(' ||
	       (is_blank(*number->after) && slice_holds(number->before, TOTAL));
}

const struct importer gcc_table_importer = {
	.words = { "Time variable" },
	.is_cell = is_cell,
	.cell_decimals = PLACES,
	.state_size = sizeof(struct gcc_table),
	.read_line = gcc_table_read,
	.finish = gcc_table_finish,
};
