/* GHC's -ddump-timings and -v2. Each module is a unit. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/string_builder.h"
#include "common/import/log/importer.h"
#include "common/import/log/open_reports.h"

#define DUMP_CELLS ": alloc="
#define VERBOSE_CELLS ": finished in "
#define VERBOSE_START "!!! "
#define VERBOSE_STEP_NS 10000 /* -v2 prints hundredths of a millisecond */
#define MAX_NAME 1024
#define FIRST_ROWS 32 /* more than GHC has outside modules */
#define PARSER "Parser"
#define TYPECHECKER "Renamer/typechecker"
#define CHASING "Chasing dependencies"

static const struct log_report_kind ghc_kind = {
	.producer = "GHC timings",
	.compiler = "GHC",
	.clock = "CPU time of GHC's process, which also stands for elapsed time",
	.rounding_ns = VERBOSE_STEP_NS / 2,
};

struct ghc_row {
	struct slice title; /* "Simplifier [Main]" */
	int64_t time, allocated;
	bool verbose;
};

struct ghc {
	struct open_reports reports;
	label_id module;   /* of the last row that named one; LABEL_NONE outside all modules */
	bool typechecking; /* it has been parsed, and its typechecker has not ended */
	bool warned;
	struct map verbose_times;    /* by title, in steps; until the dump repeats the row */
	struct string_builder begun; /* the first lines of a title that -v2 has broken up */
};

/* "Simplifier [Main]: alloc=22200592 time=47.523" */
static bool read_dump_cells(const char *text, struct ghc_row *row)
{
	struct decimal time;

	if (!scan_integer(&text, &row->allocated) || !scan_words(&text, "time=") ||
	    !scan_fixed(&text, 3, &time))
		return false;
	row->time = decimal_clamped(&time, SCALE_MILLISECONDS);
	return is_break(*text);
}

/* "!!! Simplifier [Main]: finished in 47.52 milliseconds, allocated 21.172 megabytes" */
static bool read_verbose_cells(const char *text, struct ghc_row *row)
{
	struct decimal time, megabytes;

	if (!scan_fixed(&text, 2, &time) || !scan_words(&text, "milliseconds, allocated") ||
	    !scan_fixed(&text, 3, &megabytes) ||
	    __builtin_mul_overflow(decimal_clamped(&megabytes, 3), 1 << 20, &row->allocated))
		return false;
	row->allocated /= 1000;
	row->time = decimal_clamped(&time, SCALE_MILLISECONDS);
	row->verbose = true;
	return true;
}

/* With both options, GHC prints each row in both forms. */
static bool is_repeated(struct ghc *ghc, const struct ghc_row *row)
{
	const uint64_t key = hash_bytes(row->title.text, row->title.length, 0);
	const uint32_t steps = (uint32_t)(row->time / VERBOSE_STEP_NS) & INT32_MAX;

	if (row->verbose) {
		if (ghc->verbose_times.count > LOG_MAX_ROWS)
			map_clear(&ghc->verbose_times);
		map_put(&ghc->verbose_times, key, steps);
		return false;
	}
	if (imaxabs((int64_t)map_get(&ghc->verbose_times, key) - steps) > 1)
		return false;
	map_put(&ghc->verbose_times, key, MAP_MISSING - 1);
	return true;
}

/* The brackets may also hold "expr" or "Ghci1" for a splice, or the path of an interface file. */
static bool is_module(struct slice name)
{
	if (name.length == 0 || islower((unsigned char)name.text[0]) || slice_holds(name, "/") ||
	    slice_ends_with(name, ".hi") || slice_ends_with(name, "_hi") ||
	    slice_ends_with(name, "hi-boot"))
		return false;
	return !slice_starts_with(name, "Ghci") || !is_digit(name.text[strlen("Ghci")]);
}

/* Takes the brackets off the title. Returns the module that they name, or LABEL_NONE. */
static label_id take_module(struct log *log, struct slice *title)
{
	const char *bracket = memrchr(title->text, '[', title->length);

	if (bracket == NULL || bracket == title->text || !slice_ends_with(*title, "]"))
		return LABEL_NONE;

	const struct slice name = scan_trim(bracket + 1, title->text + title->length - 1);

	*title = scan_trim(title->text, bracket);
	return is_module(name) ? log_label(log, LABEL_UNIT, LABEL_NONE, name) : LABEL_NONE;
}

static void enter_module(struct ghc *ghc, struct log *log, uint64_t line, label_id module,
			 struct slice pass)
{
	const bool begins = slice_is(pass, PARSER);

	if (begins) {
		open_reports_end(&ghc->reports, module);
	} else if (module != ghc->module && !ghc->warned &&
		   map_get(&ghc->reports.by_name, module) != MAP_MISSING) {
		log_warn(log, line,
			 "GHC compiled modules in parallel, so each time includes the work of the "
			 "others; for exact times, build without -j");
		ghc->warned = true;
	}
	ghc->module = module;
	ghc->typechecking = begins;
}

/* With --make, the preprocessors run while GHC looks for imports. */
static void set_preprocessors_aside(struct tree *tree)
{
	static const char *const tools[] = { "systool:cpp", "systool:pp", "systool:unlit" };

	for (size_t i = 1; i < tree->node_count && i < FIRST_ROWS; i++)
		for (size_t j = 0; j < COUNT_OF(tools); j++)
			tree->nodes[i].aside |=
				strcmp(label_name(tree->nodes[i].label), tools[j]) == 0;
}

static void add_row(struct ghc *ghc, struct log *log, uint64_t line, const struct ghc_row *row)
{
	struct slice pass = row->title;
	const label_id module = take_module(log, &pass);
	struct figures figures = figures_measured(HAS_CALLS | HAS_MEMORY);
	uint32_t parent = TREE_ROOT;

	if (module != LABEL_NONE) {
		enter_module(ghc, log, line, module, pass);
	} else if (slice_is(pass, CHASING) || slice_starts_with(pass, "initializing ")) {
		ghc->module = LABEL_NONE;
		ghc->typechecking = false;
	}
	struct tree *tree = open_reports_find(&ghc->reports, log,
					      (struct report_key){ &ghc_kind, ghc->module }, line);

	/* The typechecker compiles, links and runs the splices. */
	if (module == LABEL_NONE && ghc->typechecking)
		parent = log_row(log, tree, TREE_ROOT,
				 log_timer(log, LABEL_NONE, slice_of(TYPECHECKER)), false);
	figures.calls = 1;
	figures.memory = row->allocated;
	log_time(log, &figures, HAS_ELAPSED, row->time);
	log_time(log, &figures, HAS_CPU, row->time);
	tree_add(tree, log_row(log, tree, parent, log_timer(log, LABEL_NONE, pass), false),
		 &figures);
	if (module == LABEL_NONE && slice_is(pass, CHASING))
		set_preprocessors_aside(tree);
}

/* Where the title begins. A row that GHC always prints early shows the log's prefix. */
static const char *find_title(struct log *log, const char *text, const char *cells)
{
	static const char *const early[] = { VERBOSE_START, PARSER " [", "initializing ", CHASING };

	for (size_t i = 0; i < COUNT_OF(early); i++) {
		const char *start =
			memmem(text, (size_t)(cells - text), early[i], strlen(early[i]));

		if (start == NULL || (start > text && isalpha((unsigned char)start[-1])))
			continue;
		if (start > text)
			log_learn_prefix(log, start);
		return i == 0 ? start + strlen(VERBOSE_START) : start;
	}
	/* Stack puts "package> " before each line. */
	const char *mark = memmem(text, (size_t)(cells - text), "> ", 2);

	return mark != NULL ? mark + 2 : text;
}

/* Adds a line to the title of a -v2 row, which GHC breaks after commas. */
static struct slice extend_title(struct ghc *ghc, struct slice part)
{
	string_builder_separate(&ghc->begun, " ");
	string_builder_add_bytes(&ghc->begun, part.text, part.length);
	return (struct slice){ ghc->begun.text, ghc->begun.length };
}

static void read_other_line(struct ghc *ghc, struct log *log, const char *text)
{
	const char *end = text + strlen(text);

	if (end[-1] != ',' || strlen(text) + ghc->begun.length > MAX_NAME)
		ghc->begun.length = 0;
	else if (ghc->begun.length > 0 || strstr(text, VERBOSE_START) != NULL)
		extend_title(ghc, scan_trim(find_title(log, text, end), end));
	/* The figures of a row that was wrapped after its title. */
	if (starts_with(text, "alloc=") ||
	    (ghc->reports.count > 0 && strstr(text, "milliseconds, allocated") != NULL))
		log_unreadable(log, ghc_kind.compiler);
	if (starts_with(text, "Linking ")) {
		ghc->module = LABEL_NONE;
		ghc->typechecking = false;
	}
}

static void ghc_read(void *state, struct log *log, const struct log_line *line)
{
	struct ghc *ghc = state;
	const char *dump = strstr(line->text, DUMP_CELLS);
	const char *cells = dump != NULL ? dump : strstr(line->text, VERBOSE_CELLS);
	struct ghc_row row = { 0 };

	if (cells == NULL) {
		read_other_line(ghc, log, line->text);
		return;
	}
	const bool sound = dump != NULL ? read_dump_cells(cells + strlen(DUMP_CELLS), &row)
					: read_verbose_cells(cells + strlen(VERBOSE_CELLS), &row);

	if (sound)
		row.title = scan_trim(find_title(log, line->text, cells), cells);
	if (row.verbose && ghc->begun.length > 0 && strstr(line->text, VERBOSE_START) == NULL)
		row.title = extend_title(ghc, row.title);
	if (row.title.length > 0) {
		if (!is_repeated(ghc, &row))
			add_row(ghc, log, line->number, &row);
	} else if (ghc->reports.count > 0 || slice_ends_with(scan_trim(line->text, cells), "]")) {
		log_unreadable(log, ghc_kind.compiler);
	}
	ghc->begun.length = 0;
}

static void ghc_finish(void *state, struct log *log)
{
	struct ghc *ghc = state;

	open_reports_close(&ghc->reports, log);
	map_free(&ghc->verbose_times);
	free(ghc->begun.text);
}

/* "time=47.523", or "allocated 21.172". */
static bool is_cell(const struct printed_number *number)
{
	return strchr(" \t\r\n", *number->after) != NULL && slice_holds(number->before, "alloc");
}

const struct importer ghc_importer = {
	.is_cell = is_cell,
	.cell_decimals = 3,
	.state_size = sizeof(struct ghc),
	.read_line = ghc_read,
	.finish = ghc_finish,
};
