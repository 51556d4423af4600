/*
 * Graal's metrics as CSV, which has no heading:
 *
 *	method;identity;compilation;compilation id;name;value;unit
 *	name;value;unit
 *
 * The oldest versions write the first with no unit. The second is aggregated.
 */
#include <stdlib.h>
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/reports/graal_metrics.h"

enum {
	METHOD,
	IDENTITY,
	COMPILATION,
	COMPILATION_ID,
	NAME,
	VALUE,
	UNIT,
	MAX_FIELDS
};

#define TOTAL_FIELDS (MAX_FIELDS - NAME)
#define SEPARATORS ";,\t" /* Graal's, and those of a spreadsheet that has saved the file again */
#define MAX_ROWS_BEFORE_TIMER 10000

struct csv_record {
	struct slice fields[MAX_FIELDS];
	size_t count;
};

struct graal_csv {
	struct graal_metrics metrics;
	char *fields; /* the last line's, without their quotes */
	size_t capacity;
	uint64_t compilation; /* a hash of the fields that tell the last one */
	uint32_t node;
	size_t row_count;
	bool has_units;
};

/* Graal escapes with a backslash, and spreadsheets by doubling. */
static const char *copy_quoted(const char *text, char **to)
{
	for (text++; *text != '\0'; text++) {
		if (*text == '"' && text[1] != '"')
			return text + 1;
		text += (*text == '"' || *text == '\\') && text[1] != '\0';
		*(*to)++ = *text;
	}
	return text;
}

static bool split(struct graal_csv *reader, const char *text, char separator,
		  struct csv_record *record)
{
	RESERVE(reader->fields, reader->capacity, strlen(text) + 1);
	char *to = reader->fields;

	for (record->count = 0; record->count < MAX_FIELDS; text++) {
		const char *start = to;

		if (*skip_blanks(text) == '"')
			text = copy_quoted(skip_blanks(text), &to);
		while (*text != separator && *text != '\0')
			*to++ = *text++;
		record->fields[record->count++] = scan_trim(start, to);
		*to++ = '\0';
		if (*text == '\0')
			return true;
		/* Spreadsheets add empty columns after the unit. */
		if ((record->count == MAX_FIELDS || record->count == TOTAL_FIELDS) &&
		    text[strspn(text, SEPARATORS)] == '\0')
			return true;
	}
	return false;
}

static bool read_integer(struct slice field, struct decimal *number)
{
	const char *text = field.text;

	if (!scan_decimal(&text, number) || text != field.text + field.length)
		return false;
	/* Spreadsheets write 30250.0 and 3.025E+04. In 30.250 the point may separate thousands. */
	return number->fraction.length == 0 || strpbrk(field.text, "eE") != NULL ||
	       slice_ends_with(field, ".0") || slice_ends_with(field, ".00");
}

static bool is_per_compilation(const struct csv_record *record)
{
	struct decimal number;

	return record->count >= UNIT && read_integer(record->fields[IDENTITY], &number) &&
	       read_integer(record->fields[COMPILATION], &number);
}

static bool read_metric(const struct csv_record *record, struct graal_metric *metric)
{
	const size_t first = is_per_compilation(record) ? NAME : 0;
	const struct slice *fields = record->fields + first;

	if (record->count < first + 2 || record->count > first + TOTAL_FIELDS ||
	    fields[0].length == 0 || !read_integer(fields[1], &metric->value))
		return false;
	metric->name = fields[0];
	metric->unit = record->count == first + TOTAL_FIELDS ? fields[2] : slice_of("");
	return metric->unit.length == 0 || graal_metrics_is_unit(metric->unit) ||
	       graal_metrics_is_measure(metric->name);
}

/* Most lines of other files end in a way that no record does. */
static bool may_be_record(const char *text)
{
	struct slice line = slice_of(text);

	while (line.length > 0 && strchr(SEPARATORS "\"", line.text[line.length - 1]) != NULL)
		line.length--;
	return line.length > 0 &&
	       (is_digit(line.text[line.length - 1]) || slice_ends_with(line, "us") ||
		slice_ends_with(line, "ns") || slice_ends_with(line, "bytes"));
}

static bool read_record(struct graal_csv *reader, const char *text, struct csv_record *record,
			struct graal_metric *metric)
{
	if (!may_be_record(text))
		return false;
	for (const char *separator = SEPARATORS; *separator != '\0'; separator++)
		if (strchr(text, *separator) != NULL && split(reader, text, *separator, record) &&
		    read_metric(record, metric))
			return true;
	return false;
}

/* A note begins after the word in the last field. */
static bool read_record_before_note(struct graal_csv *reader, const char *text,
				    struct csv_record *record, struct graal_metric *metric)
{
	const char *last = strrchr(text, ';');
	const char *note = last != NULL ? strpbrk(last, " \t") : NULL;

	if (note == NULL || graal_metrics_is_unit(slice_of(skip_blanks(last + 1))))
		return false;
	char *row = xstrndup(text, (size_t)(note - text));
	const bool found = read_record(reader, row, record, metric) &&
			   (is_per_compilation(record) || reader->metrics.any_timers ||
			    graal_metrics_is_measure(metric->name));

	free(row);
	return found;
}

/* False if the unit was cut off. The oldest layout has no units, and there the name decides. */
static bool settle_unit(const struct graal_csv *reader, const struct csv_record *record,
			struct graal_metric *metric)
{
	if (graal_metrics_is_unit(metric->unit) || !graal_metrics_is_measure(metric->name))
		return true;
	if (reader->has_units || record->count != UNIT)
		return false;
	metric->unit = slice_of(
		slice_holds(metric->name, "MemUse") || slice_holds(metric->name, "Memory") ? "bytes"
											   : "us");
	return true;
}

static void add_to_compilation(struct graal_csv *reader, struct log *log,
			       const struct log_line *line, const struct csv_record *record,
			       const struct graal_metric *metric)
{
	uint64_t compilation = 0;

	for (size_t i = METHOD; i <= COMPILATION_ID; i++)
		compilation =
			hash_bytes(record->fields[i].text, record->fields[i].length, compilation);
	if (compilation != reader->compilation || reader->node == TREE_ROOT)
		reader->node = graal_metrics_begin_compilation(&reader->metrics, log, line->number,
							       record->fields[METHOD]);
	reader->compilation = compilation;
	graal_metrics_add(&reader->metrics, log, &reader->metrics.methods, reader->node, metric);
}

static void graal_csv_read(void *state, struct log *log, const struct log_line *line)
{
	struct graal_csv *reader = state;
	struct graal_metric metric;
	struct csv_record record;

	if (reader->row_count > MAX_ROWS_BEFORE_TIMER && !reader->metrics.any_timers &&
	    !reader->metrics.continued)
		return;
	if (!read_record_before_note(reader, line->text, &record, &metric) &&
	    !read_record(reader, line->text, &record, &metric)) {
		if (graal_metrics_mentions_measure(line->text, SEPARATORS))
			log_unreadable(log, GRAAL);
		return;
	}
	const bool lacks_unit = record.count == UNIT || record.count == TOTAL_FIELDS - 1;

	if (!settle_unit(reader, &record, &metric) ||
	    (lacks_unit && reader->has_units && line->unended)) {
		log_unreadable(log, GRAAL);
		return;
	}
	/*
	 * A line of two fields could be from any CSV file, so it counts only after a timer of
	 * Graal.
	 */
	if (record.count < TOTAL_FIELDS && !reader->metrics.any_timers)
		return;
	reader->has_units |= !lacks_unit;
	reader->row_count++;
	if (is_per_compilation(&record))
		add_to_compilation(reader, log, line, &record, &metric);
	else
		graal_metrics_add(&reader->metrics, log, &reader->metrics.totals,
				  graal_metrics_begin_totals(&reader->metrics, line->number),
				  &metric);
}

static void graal_csv_finish(void *state, struct log *log)
{
	struct graal_csv *reader = state;

	graal_metrics_add_report(&reader->metrics, log, false);
	graal_metrics_free(&reader->metrics);
	free(reader->fields);
}

const struct importer graal_csv_importer = {
	.words = { GRAAL_EXCLUSIVE, GRAAL_INCLUSIVE },
	.state_size = sizeof(struct graal_csv),
	.read_line = graal_csv_read,
	.finish = graal_csv_finish,
};
