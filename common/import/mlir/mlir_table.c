/* MLIR's -mlir-timing as text, in a tree or a list. It looks much like a table of LLVM's. */
#include <string.h>

#include "common/import/log/held_reports.h"
#include "common/import/log/importer.h"
#include "common/import/mlir/mlir.h"

#define PLACES 4
#define STATED_TOTAL "Total Execution Time:"
#define WALL_HEADING "----Wall Time----"
#define RULE "===--------"
#define CELL_WIDTH 19 /* LLVM's cells are one narrower */
#define INDENT 2      /* before a name, and for each level */
#define MAX_CELLS 2

struct table_row {
	int64_t times[MAX_CELLS]; /* the last is wall time */
	size_t cell_count, last_width, indent;
	struct slice name;
};

struct open_table {
	struct mlir_report report;
	uint64_t line;	       /* 0 while none is open */
	struct figures stated; /* by the line "Total Execution Time" */
	size_t cell_count;     /* of each row; 0 until that is known */
	enum report_state state;
	struct log_damage damage;
};

struct mlir_table {
	struct open_table open;
	struct held_reports held;
	bool in_llvm_table, any_llvm_table;
};

static bool scan_cell(const char **cursor, struct table_row *row)
{
	const char *text = *cursor;
	struct decimal time;

	if (!scan_fixed(&text, PLACES, &time) || !scan_share(&text, 1))
		return false;
	row->times[row->cell_count++] = decimal_clamped(&time, SCALE_SECONDS);
	row->last_width = (size_t)(text - *cursor);
	*cursor = text;
	return true;
}

static bool read_row(const char *line, struct table_row *row)
{
	const char *text = scan_find_fixed(line, PLACES);

	*row = (struct table_row){ 0 };
	/* What stands before the cells may be a mark, but not a damaged cell. */
	if (text == NULL || memmem(line, (size_t)(text - line), "%)", 2) != NULL)
		return false;
	while (row->cell_count < MAX_CELLS && scan_cell(&text, row))
		continue;
	row->name = scan_name_before_note(text);
	row->indent = (size_t)(row->name.text - text);
	return row->cell_count > 0 && row->indent > 0 && row->name.length > 0 &&
	       !slice_holds(row->name, "%)") && !is_digit(row->name.text[0]);
}

static void close_report(struct mlir_table *table, struct log *log, bool ended)
{
	struct open_table *open = &table->open;
	struct figures *total = &open->report.total;
	struct tree tree = { 0 };

	if (open->line == 0)
		return;
	if ((total->known | total->missing) == 0)
		*total = open->stated;

	const bool has_total = (total->known | total->missing) != 0;
	const struct log_report report = {
		.kind = &mlir_kind,
		.line = open->line,
		.incomplete = !has_total,
		.lacks_rows = has_total && !ended,
		.damage = open->damage,
	};

	mlir_build_tree(&open->report, log, &tree);
	if (has_total || tree.node_count > 1 || open->state != REPORT_SOUND)
		held_reports_add(&table->held, log, &report, &tree, open->state, ended);
	tree_free(&tree);
	*open = (struct open_table){ 0 };
}

/* LLVM's line goes on with "(0.0203 wall clock)". */
static bool read_stated_total(struct mlir_table *table, struct log *log,
			      const struct log_line *line)
{
	const char *text = strstr(line->text, STATED_TOTAL);
	struct decimal wall;

	if (text == NULL || !scan_words(&text, STATED_TOTAL) || !scan_fixed(&text, PLACES, &wall) ||
	    !scan_words(&text, "seconds") || scan_words(&text, "(") || line->unended)
		return false;
	close_report(table, log, false);
	table->in_llvm_table = false;
	table->open.line = line->number;
	table->open.stated = mlir_figures(log, decimal_clamped(&wall, SCALE_SECONDS), NULL);
	return true;
}

/* What lacks its first lines may be the rest of an earlier report. */
static void open_untitled(struct mlir_table *table, const struct log_line *line)
{
	table->open.line = line->number;
	if (held_reports_resume(&table->held))
		table->open.state = REPORT_REST;
}

static bool read_heading(struct mlir_table *table, struct log *log, const struct log_line *line)
{
	const bool is_own = strstr(line->text, WALL_HEADING) != NULL;

	/* Before LLVM 13, MLIR printed LLVM's headings under its own total. */
	if (!is_own && (table->open.line == 0 || table->open.cell_count != 0 ||
			strstr(line->text, "+System") != NULL)) {
		table->in_llvm_table = table->any_llvm_table = true;
		return false;
	}
	if (table->open.cell_count != 0)
		close_report(table, log, false);
	if (table->open.line == 0)
		open_untitled(table, line);
	table->open.cell_count = strstr(line->text, "-User Time-") != NULL ? 2 : 1;
	table->in_llvm_table = false;
	return true;
}

static void add_row(struct mlir_table *table, struct log *log, const struct table_row *row)
{
	const uint32_t depth = row->indent > INDENT ? (uint32_t)(row->indent / INDENT - 1) : 0;

	log_note_named_row(log, slice_is(row->name, MLIR_TOTAL));
	if (depth == 0 && mlir_is_rest(row->name))
		return;
	mlir_add_row(&table->open.report, log, row->name, depth,
		     mlir_figures(log, row->times[row->cell_count - 1],
				  row->cell_count > 1 ? &row->times[0] : NULL));
	if (depth == 0 && slice_is(row->name, MLIR_TOTAL))
		close_report(table, log, true);
}

/* Rows with no heading are MLIR's unless they could be a part of some table of LLVM's. */
static bool is_own_row(const struct mlir_table *table, const struct table_row *row)
{
	return !table->any_llvm_table && (row->cell_count == 1 || row->last_width == CELL_WIDTH);
}

static bool read_cells(struct mlir_table *table, struct log *log, const struct log_line *line)
{
	struct table_row row;

	if (table->in_llvm_table) {
		table->in_llvm_table = !ends_with(line->text, "  " MLIR_TOTAL);
		return false;
	}
	const bool sound = read_row(line->text, &row);

	if (table->open.line == 0 && !(sound && is_own_row(table, &row)))
		return false;
	if (table->open.line == 0)
		open_untitled(table, line);
	if (table->open.cell_count == 0 && sound)
		table->open.cell_count = row.cell_count;
	/* The file may end inside a name, such as that of the total. */
	if (sound && row.cell_count == table->open.cell_count &&
	    !(line->unended && row.name.length < strlen(MLIR_TOTAL) &&
	      (starts_with(MLIR_TOTAL, row.name.text) || starts_with("root", row.name.text)))) {
		add_row(table, log, &row);
	} else if (strchr(line->text, '.') != NULL) {
		log_note_damage(log, &table->open.damage);
	}
	return true;
}

static void mlir_table_read(void *state, struct log *log, const struct log_line *line)
{
	struct mlir_table *table = state;
	bool is_own = false;

	if (strstr(line->text, "%)") != NULL)
		is_own = read_cells(table, log, line);
	else if (table->open.cell_count != 0 && strstr(line->text, RULE) != NULL)
		close_report(table, log, false);
	else if (strstr(line->text, " Time") != NULL)
		is_own = strstr(line->text, "-Wall Time-") != NULL
				 ? read_heading(table, log, line)
				 : read_stated_total(table, log, line);
	if (is_own)
		log_claim_line(log);
}

static void mlir_table_finish(void *state, struct log *log)
{
	struct mlir_table *table = state;

	close_report(table, log, false);
	held_reports_release(&table->held, log);
}

/* The share of a row: "25.0%". */
static bool is_cell(const struct printed_number *number)
{
	return *number->after == '%';
}

const struct importer mlir_table_importer = {
	.is_cell = is_cell,
	.cell_decimals = 1,
	.state_size = sizeof(struct mlir_table),
	.read_line = mlir_table_read,
	.finish = mlir_table_finish,
};
