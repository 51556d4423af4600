/* The tables of LLVM's timer reports: clang -ftime-report, opt and llc -time-passes. */
#include <stdlib.h>
#include <string.h>

#include "common/import/llvm/llvm_runs.h"
#include "common/import/log/importer.h"
#include "common/import/log/inclusive.h"

#define PLACES 4
#define ROUNDING_NS 50000
#define RULE_START "===--------"
#define RULE_END "--------==="
#define NO_TIME "-----"
#define TOTAL "Total"
#define STATED_TOTAL "Total Execution Time:"

enum llvm_column {
	USER,
	SYSTEM,
	CPU,
	WALL,
	MEMORY,
	INSTRUCTIONS,
	COLUMN_COUNT
};

#define BIT(column) (1u << (column))
#define TIME_COLUMNS (BIT(USER) | BIT(SYSTEM) | BIT(CPU) | BIT(WALL))

static const char *const headings[COLUMN_COUNT] = {
	"---User Time---", "--System Time--", "--User+System--",
	"---Wall Time---", "---Mem---",	      "---Instr---",
};

enum llvm_table_part {
	OUTSIDE,
	AFTER_FIRST_RULE,
	AFTER_TITLE,
	IN_HEADING,
	IN_ROWS
};

struct llvm_row {
	int64_t cells[COLUMN_COUNT];
	unsigned columns;
	struct slice name;
};

struct llvm_table_reader {
	enum llvm_table_part part;
	struct llvm_table table;
	char *title;
	unsigned columns;      /* as the heading lists them, or 0 */
	struct figures stated; /* by the line "Total Execution Time" */
	struct figures sum;    /* of the rows */
	size_t row_count;
	bool damaged;	   /* the last row was */
	size_t unfinished; /* tables whose columns were listed, and whose total is still to come */
	struct llvm_runs runs;
};

static void open_table(struct llvm_table_reader *reader, const struct log_line *line,
		       enum llvm_table_part part)
{
	free(reader->title);
	*reader = (struct llvm_table_reader){
		.part = part,
		.table = { .line = line->number, .rows = reader->table.rows },
		.unfinished = reader->unfinished,
		.runs = reader->runs,
	};
	inclusive_reset(&reader->table.rows);
}

/* When the last rows are cut off, the heading still gives the total elapsed and CPU time. */
static void use_stated_total(struct llvm_table_reader *reader, struct log *log)
{
	struct figures total = reader->sum;

	total.elapsed = reader->stated.elapsed;
	total.cpu = reader->stated.cpu;
	total.known |= HAS_ELAPSED | HAS_CPU;
	total.missing = reader->stated.missing;
	tree_add(&reader->table.rows, TREE_ROOT, &total);
	reader->table.has_total = true;
	log_warn(log, reader->table.line, "the LLVM table is cut short, and lacks its last rows");
}

static void close_table(struct llvm_table_reader *reader, struct log *log)
{
	const bool is_table = reader->part == IN_ROWS || reader->stated.known != 0;

	if (reader->part != OUTSIDE && is_table) {
		reader->table.others_open = reader->unfinished > 0 || !reader->table.has_total;
		if (!reader->table.has_total && !reader->table.torn &&
		    reader->stated.known == (HAS_ELAPSED | HAS_CPU))
			use_stated_total(reader, log);
		reader->table.title = slice_of(reader->title != NULL ? reader->title : "");
		llvm_runs_add(&reader->runs, log, &reader->table);
	}
	reader->part = OUTSIDE;
}

static bool has_cell(const char *text)
{
	struct decimal time;

	for (const char *cell; (cell = scan_find_fixed(text, PLACES)) != NULL;) {
		text = cell;
		if (!scan_decimal(&text, &time))
			return false;
		if (scan_share(&text, 1))
			return true;
	}
	return false;
}

static void read_rule(struct llvm_table_reader *reader, struct log *log,
		      const struct log_line *line, const char *rule)
{
	if (reader->part == AFTER_TITLE) {
		reader->part = IN_HEADING;
		return;
	}
	/* LLVM flushes its buffer in blocks, so another table may begin in the middle of a row. */
	const bool in_table = reader->part >= IN_HEADING && reader->title != NULL;
	const bool tears = has_cell(line->text) || (reader->part == IN_ROWS && reader->damaged) ||
			   (in_table && rule > skip_blanks(line->text));

	if (!tears && reader->unfinished == 0)
		log_learn_prefix(log, rule);
	reader->table.torn |= tears;
	close_table(reader, log);
	open_table(reader, line, AFTER_FIRST_RULE);
	reader->table.torn = tears;
}

static void read_title(struct llvm_table_reader *reader, const char *text)
{
	struct slice title = scan_trim(text, text + strlen(text));

	if (slice_starts_with(title, "... ") && slice_drop(&title, " ...") && title.length > 3)
		title = scan_trim(title.text + strlen("..."), title.text + title.length);
	reader->title = xstrndup(title.text, title.length);
	reader->part = AFTER_TITLE;
}

/* A part of a heading ends the table before it, and begins one even if the title is missing. */
static void enter_heading(struct llvm_table_reader *reader, struct log *log,
			  const struct log_line *line)
{
	if (reader->part == IN_ROWS) {
		reader->table.torn |= reader->damaged;
		close_table(reader, log);
	}
	if (reader->part == OUTSIDE) {
		open_table(reader, line, IN_HEADING);
		reader->table.torn = reader->unfinished > 0;
	}
	reader->part = IN_HEADING;
}

static bool read_stated_total(struct llvm_table_reader *reader, struct log *log,
			      const struct log_line *line)
{
	const char *text = strstr(line->text, STATED_TOTAL);
	struct decimal cpu, wall;

	if (text == NULL || !scan_words(&text, STATED_TOTAL) || !scan_fixed(&text, PLACES, &cpu) ||
	    !scan_words(&text, "seconds (") || !scan_fixed(&text, PLACES, &wall) ||
	    !scan_words(&text, "wall clock)"))
		return false;
	enter_heading(reader, log, line);
	reader->table.torn |= reader->stated.known != 0 || reader->columns != 0;
	reader->stated = figures_measured(0);
	log_time(log, &reader->stated, HAS_CPU, decimal_clamped(&cpu, SCALE_SECONDS));
	log_time(log, &reader->stated, HAS_ELAPSED, decimal_clamped(&wall, SCALE_SECONDS));
	return true;
}

static bool read_column_headings(struct llvm_table_reader *reader, struct log *log,
				 const struct log_line *line)
{
	unsigned columns = 0;

	if (strstr(line->text, "Time--") == NULL)
		return false;
	for (unsigned column = 0; column < COLUMN_COUNT; column++)
		if (strstr(line->text, headings[column]) != NULL)
			columns |= BIT(column);
	if (!(columns & BIT(WALL)) || has_cell(line->text))
		return false;
	enter_heading(reader, log, line);
	reader->table.torn |= reader->columns != 0;
	reader->columns = columns;
	return true;
}

/* Dashes stand for a time whose column adds up to nothing. */
static bool scan_time_cell(const char **cursor, int64_t *nanoseconds)
{
	const char *text = *cursor;
	struct decimal time;

	if (scan_words(&text, NO_TIME) && is_break(*text))
		*nanoseconds = 0;
	else if (scan_fixed(&text, PLACES, &time) && scan_share(&text, 1))
		*nanoseconds = decimal_clamped(&time, SCALE_SECONDS);
	else
		return false;
	*cursor = text;
	return true;
}

/* With no heading, the number of times tells the columns, but not user from system time. */
static unsigned guess_columns(const char *text)
{
	static const unsigned by_count[] = {
		0, 0, BIT(CPU) | BIT(WALL), BIT(USER) | BIT(CPU) | BIT(WALL), TIME_COLUMNS,
	};
	size_t count = 0;
	int64_t cell;

	while (count < COUNT_OF(by_count) - 1 && scan_time_cell(&text, &cell))
		count++;
	unsigned columns = by_count[count];

	for (unsigned column = MEMORY; column < COLUMN_COUNT && columns != 0; column++)
		if (scan_integer(&text, &cell) && starts_with(text, "  "))
			columns |= BIT(column);
	return columns;
}

static bool read_row(const char *text, unsigned columns, struct llvm_row *row)
{
	*row = (struct llvm_row){ .columns = columns != 0 ? columns : guess_columns(text) };
	for (unsigned column = 0; column < COLUMN_COUNT; column++) {
		int64_t *cell = &row->cells[column];

		if ((row->columns & BIT(column)) &&
		    !(column <= WALL ? scan_time_cell(&text, cell) : scan_integer(&text, cell)))
			return false;
	}
	row->name = scan_name_before_note(text);
	return row->columns != 0 && is_blank(*text) && row->name.length > 0 && !has_cell(text) &&
	       !slice_starts_with(row->name, NO_TIME);
}

static struct figures figures_of(const struct llvm_table_reader *reader, struct log *log,
				 const struct llvm_row *row)
{
	const bool has_memory = reader->columns & BIT(MEMORY);
	struct figures figures = figures_measured(has_memory ? HAS_MEMORY : 0);

	figures.memory = has_memory ? row->cells[MEMORY] : 0;
	log_time(log, &figures, HAS_ELAPSED, row->cells[WALL]);
	/* A heading leaves out the columns that hold only zeros. */
	if (reader->columns != 0 || (row->columns & BIT(SYSTEM)))
		log_split_time(log, &figures, row->cells[USER], row->cells[SYSTEM]);
	else
		log_time(log, &figures, HAS_CPU, row->cells[CPU]);
	return figures;
}

/* "Loop Strength Reduction #2" is a second instance of that pass. */
static struct slice without_instance(struct slice name)
{
	struct slice stem = name;

	while (stem.length > 0 && is_digit(stem.text[stem.length - 1]))
		stem.length--;
	return stem.length < name.length && slice_drop(&stem, " #") ? stem : name;
}

static void end_rows(struct llvm_table_reader *reader, struct log *log, const struct figures *total)
{
	const int64_t slack = (int64_t)(reader->row_count + 1) * ROUNDING_NS;

	/* Total is the plain sum of the rows. Rows that add up to more came from another table. */
	if (total->known & HAS_ELAPSED)
		reader->table.torn |= reader->sum.elapsed > total->elapsed + slack;
	if (reader->stated.known & total->known & HAS_ELAPSED)
		reader->table.torn |= reader->stated.elapsed != total->elapsed;
	reader->table.has_total = true;
	close_table(reader, log);
}

static void add_row(struct llvm_table_reader *reader, struct log *log, const struct llvm_row *row)
{
	struct tree *rows = &reader->table.rows;
	const struct figures figures = figures_of(reader, log, row);
	const bool is_total = slice_is(row->name, TOTAL);
	const uint32_t node =
		is_total ? TREE_ROOT
			 : log_row(log, rows, TREE_ROOT,
				   log_timer(log, LABEL_NONE, without_instance(row->name)), false);

	tree_add(rows, node, &figures);
	if (reader->columns & BIT(INSTRUCTIONS))
		log_count(log, rows, node, slice_of(LLVM_INSTRUCTIONS), row->cells[INSTRUCTIONS]);
	if (is_total) {
		end_rows(reader, log, &figures);
	} else {
		figures_add(&reader->sum, &figures);
		reader->row_count++;
	}
}

static bool is_cut_total(const struct log_line *line, struct slice name)
{
	return line->unended && name.length < strlen(TOTAL) &&
	       memcmp(name.text, TOTAL, name.length) == 0;
}

/* `awaited` says that some table still lacks its Total row. */
static void read_cells(struct llvm_table_reader *reader, struct log *log,
		       const struct log_line *line, bool awaited)
{
	const bool headed = reader->part >= IN_HEADING && reader->columns != 0;
	const char *cells = skip_blanks(line->text);
	struct llvm_row row;

	if (!headed || !starts_with(cells, NO_TIME " ")) {
		if (strstr(cells, "%)") == NULL || !has_cell(cells))
			return;
		/* With no heading to learn a prefix from, the cells begin where they are found. */
		if (reader->title == NULL)
			cells = scan_find_fixed(cells, PLACES);
	}
	const bool sound = read_row(cells, headed ? reader->columns : 0, &row) &&
			   !is_cut_total(line, row.name);

	if (reader->part < IN_HEADING) {
		if (!awaited && (!sound || slice_is(row.name, TOTAL)))
			return;
		open_table(reader, line, IN_ROWS);
		reader->table.torn = awaited;
	}
	reader->part = IN_ROWS;
	/* With no other table open, no other job's cells can be in the row. */
	reader->table.torn |= reader->damaged && reader->unfinished > 1;
	reader->damaged = !sound;
	log_note_named_row(log, sound && slice_is(row.name, TOTAL));
	if (!sound && !reader->table.torn && !line->unended)
		log_unreadable(log, "LLVM");
	if (sound)
		add_row(reader, log, &row);
}

static bool has_total_row(const char *text)
{
	const char *name = strstr(text, TOTAL);

	return name != NULL && !starts_with(name, STATED_TOTAL) &&
	       (strstr(text, "%)") != NULL || strstr(text, NO_TIME) != NULL ||
		strcmp(skip_blanks(text), TOTAL) == 0);
}

static void llvm_table_read(void *state, struct log *log, const struct log_line *line)
{
	struct llvm_table_reader *reader = state;
	const char *rule = strstr(line->text, RULE_START);
	const bool awaited = reader->unfinished > 0;

	/* Beginnings and ends are counted even in lines too torn to read. */
	reader->unfinished -= awaited && has_total_row(line->text);
	if (rule != NULL && ends_with(rule, RULE_END)) {
		read_rule(reader, log, line, rule);
	} else if (!read_stated_total(reader, log, line) &&
		   !read_column_headings(reader, log, line)) {
		if (reader->part == AFTER_FIRST_RULE && !has_cell(line->text))
			read_title(reader, line->text);
		else
			read_cells(reader, log, line, awaited);
	}
	reader->unfinished += strstr(line->text, "--- Name ---") != NULL;
}

static void llvm_table_finish(void *state, struct log *log)
{
	struct llvm_table_reader *reader = state;

	close_table(reader, log);
	llvm_runs_finish(&reader->runs, log);
	tree_free(&reader->table.rows);
	free(reader->title);
}

/* The "12.5%" of a row, or the "0.1234 seconds" of a heading. */
static bool is_cell(const struct printed_number *number)
{
	return (number->decimals == 1 && *number->after == '%') ||
	       (number->decimals == PLACES && *skip_blanks(number->after) == 's');
}

const struct importer llvm_table_importer = {
	.is_cell = is_cell,
	.state_size = sizeof(struct llvm_table_reader),
	.read_line = llvm_table_read,
	.finish = llvm_table_finish,
};
