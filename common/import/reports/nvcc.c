/* The CSV of nvcc --time, as nvcc writes it or as a spreadsheet saves it. A source is a unit. */
#include <string.h>
#include <strings.h>

#include "common/import/log/importer.h"
#include "common/import/log/open_reports.h"

#define MAX_FIELDS 16
#define MAX_NUMBER 32
#define OWN_SEPARATOR " , "

static const struct log_report_kind nvcc_kind = {
	.producer = "nvcc --time",
	.compiler = "nvcc",
	.clock = "nvcc's timers",
	.rounding_ns = 50,
};

enum nvcc_column {
	SOURCE,
	PHASE,
	ARCHITECTURE,
	TOOL,
	TIME,
	UNIT,
	COLUMN_COUNT
};

static const struct {
	const char *heading;
	size_t usual_place;
} columns[COLUMN_COUNT] = {
	[SOURCE] = { "source file name", 0 },
	[PHASE] = { "phase name", 1 },
	[ARCHITECTURE] = { "arch", 4 },
	[TOOL] = { "tool", 5 },
	[TIME] = { "metric", 6 },
	[UNIT] = { "unit", 7 },
};

struct nvcc_fields {
	struct slice items[MAX_FIELDS];
	size_t count;
};

struct nvcc {
	struct open_reports reports;
	label_id source; /* of the last row */
	/* What the last heading showed. The separator is NUL before any. */
	char separator;
	size_t places[COLUMN_COUNT], field_count;
};

/* In nvcc's own rows a separator has a blank on each side, and other commas are part of a name. */
static const char *find_separator(const char *text, char separator, bool padded)
{
	const char *end = padded ? strstr(text, OWN_SEPARATOR) : strchr(text, separator);

	return end == NULL ? text + strlen(text) : end + padded;
}

static void split(const char *text, char separator, bool padded, struct nvcc_fields *fields)
{
	/* An empty first field may have lost its blank. */
	const char *start = text + strspn(text, " "), *end;

	fields->count = 0;
	do {
		const char *quote = *start == '"' ? strchr(start + 1, '"') : NULL;

		end = *start == separator
			      ? start
			      : find_separator(quote != NULL ? quote : start, separator, padded);
		fields->items[fields->count++] =
			quote != NULL ? scan_trim(start + 1, quote) : scan_trim(start, end);
		start = end + (*end != '\0');
		start += strspn(start, " ");
	} while (*end != '\0' && fields->count < MAX_FIELDS);
}

static bool read_heading(struct nvcc *nvcc, struct log *log, const char *text)
{
	const char *first = strcasestr(text, columns[SOURCE].heading);
	const char *separator = first != NULL ? strpbrk(first, ",;\t|") : NULL;
	struct nvcc_fields fields;
	size_t places[COLUMN_COUNT];

	if (first == NULL || (separator == NULL && (separator = strpbrk(text, ",;\t|")) == NULL))
		return false;
	if (starts_with(first, "source file name , phase name")) {
		log_learn_prefix(log, first);
		text = first;
	}
	split(text, *separator, false, &fields);
	for (size_t column = 0; column < COLUMN_COUNT; column++) {
		const struct slice heading = slice_of(columns[column].heading);
		size_t at = 0;

		while (at < fields.count &&
		       (fields.items[at].length != heading.length ||
			strncasecmp(fields.items[at].text, heading.text, heading.length) != 0))
			at++;
		if (at == fields.count)
			return false;
		places[column] = at;
	}
	memcpy(nvcc->places, places, sizeof(places));
	nvcc->separator = *separator;
	nvcc->field_count = fields.count;
	return true;
}

/* Where fields are not parted by commas, a spreadsheet may have written a decimal comma. */
static bool read_time(struct slice text, char separator, int64_t *nanoseconds)
{
	char digits[MAX_NUMBER];

	if (text.length == 0 || text.length > sizeof(digits))
		return false;
	memcpy(digits, text.text, text.length);

	char *comma = memchr(digits, ',', text.length);

	if (comma != NULL && separator == ';')
		*comma = '.';
	return decimal_to_integer((struct slice){ digits, text.length }, SCALE_MILLISECONDS,
				  nanoseconds);
}

static bool read_row(const struct nvcc *nvcc, const char *text, struct slice cells[COLUMN_COUNT],
		     int64_t *elapsed)
{
	const bool headed = nvcc->separator != '\0';
	const char separator = (char)(headed ? nvcc->separator : ',');
	struct nvcc_fields fields;

	split(text, separator, false, &fields);
	if (fields.count != nvcc->field_count && separator == ',' &&
	    strstr(text, " , nvcc , ") != NULL)
		split(text, separator, true, &fields);
	for (size_t column = 0; column < COLUMN_COUNT; column++) {
		const size_t place = headed ? nvcc->places[column] : columns[column].usual_place;

		if (place >= fields.count)
			return false;
		cells[column] = fields.items[place];
	}
	/* A note may follow the unit. */
	return slice_starts_with(cells[UNIT], "ms") &&
	       (cells[UNIT].length == 2 || is_blank(cells[UNIT].text[2])) &&
	       cells[PHASE].length > 0 && (headed || slice_is(cells[TOOL], "nvcc")) &&
	       read_time(cells[TIME], separator, elapsed);
}

static void add_row(struct nvcc *nvcc, struct log *log, uint64_t line,
		    const struct slice cells[COLUMN_COUNT], int64_t elapsed)
{
	struct figures figures = figures_measured(HAS_CALLS);
	uint32_t node = TREE_ROOT;

	/* The driver's own row comes last, and names no source. */
	if (cells[SOURCE].length > 0)
		nvcc->source = log_label(log, LABEL_UNIT, LABEL_NONE, cells[SOURCE]);

	struct tree *tree = open_reports_find(
		&nvcc->reports, log, (struct report_key){ &nvcc_kind, nvcc->source }, line);

	if (cells[ARCHITECTURE].length > 0)
		node = log_row(log, tree, node, log_timer(log, LABEL_NONE, cells[ARCHITECTURE]),
			       false);
	/* A tool that nvcc runs can only time parts of nvcc's own row for it. */
	node = log_row(log, tree, node, log_timer(log, LABEL_NONE, cells[PHASE]),
		       !slice_is(cells[TOOL], "nvcc"));
	figures.calls = 1;
	log_time(log, &figures, HAS_ELAPSED, elapsed);
	tree_add(tree, node, &figures);
}

static bool looks_like_row(const struct nvcc *nvcc, const char *text)
{
	size_t count = 1;

	for (; nvcc->separator != '\0' && (text = strchr(text, nvcc->separator)) != NULL; text++)
		count++;
	return count > 2 && count >= nvcc->field_count / 2;
}

static void nvcc_read(void *state, struct log *log, const struct log_line *line)
{
	struct nvcc *nvcc = state;
	struct slice cells[COLUMN_COUNT];
	int64_t elapsed;

	if (strpbrk(line->text, ",;\t|") == NULL || read_heading(nvcc, log, line->text))
		return;

	const bool names_nvcc = strstr(line->text, "nvcc") != NULL;

	if (nvcc->separator == '\0' && !names_nvcc)
		return;
	if (read_row(nvcc, line->text, cells, &elapsed))
		add_row(nvcc, log, line->number, cells, elapsed);
	else if (strstr(line->text, " , nvcc , ") != NULL ||
		 (line->unended && nvcc->separator != '\0' && strstr(line->text, " ,") != NULL) ||
		 (names_nvcc && looks_like_row(nvcc, line->text)))
		log_unreadable(log, nvcc_kind.compiler);
}

static void nvcc_finish(void *state, struct log *log)
{
	struct nvcc *nvcc = state;

	open_reports_close(&nvcc->reports, log);
}

/* "nvcc , 811.5410 , ms" */
static bool is_cell(const struct printed_number *number)
{
	const char *unit = number->after + strspn(number->after, " \t,;|\"");

	return unit > number->after && starts_with(unit, "ms") &&
	       slice_holds(number->before, "nvcc");
}

const struct importer nvcc_importer = {
	.words = { "phase name" },
	.is_cell = is_cell,
	.state_size = sizeof(struct nvcc),
	.read_line = nvcc_read,
	.finish = nvcc_finish,
};
