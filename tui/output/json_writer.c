#include "tui/output/json_writer.h"

#include <inttypes.h>
#include <math.h>

#include "tui/text/unicode.h"

static void write_escaped(FILE *file, uint32_t code)
{
	if (code > 0xffff)
		fprintf(file, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xd800 + ((code - 0x10000) >> 10),
			0xdc00 + (code & 0x3ff));
	else
		fprintf(file, "\\u%04" PRIx32, code);
}

/* A byte that is not UTF-8 is spelled out, so that two such names stay apart. */
static void write_string(FILE *file, const char *raw)
{
	const char *unwritten = raw;

	fputc('"', file);
	while (*raw != '\0') {
		const struct unicode_char character = unicode_next(raw);
		const bool special = *raw == '"' || *raw == '\\';

		if (special || !character.valid || unicode_is_unsafe(character.code)) {
			fwrite(unwritten, 1, (size_t)(raw - unwritten), file);
			unwritten = raw + character.length;
			if (special)
				fprintf(file, "\\%c", *raw);
			else if (character.valid)
				write_escaped(file, character.code);
			else
				fprintf(file, "\\\\x%02" PRIx32, character.code);
		}
		raw += character.length;
	}
	fputs(unwritten, file);
	fputc('"', file);
}

static void begin_value(struct json_writer *writer, const char *key)
{
	if (writer->after_value)
		fputs(writer->new_line ? "," : ", ", writer->file);
	if (writer->new_line)
		fputs("\n ", writer->file);
	if (key != NULL) {
		write_string(writer->file, key);
		fputs(": ", writer->file);
	}
	writer->after_value = true;
	writer->new_line = false;
}

void json_writer_open(struct json_writer *writer, const char *key, char bracket)
{
	begin_value(writer, key);
	fputc(bracket, writer->file);
	writer->after_value = false;
}

void json_writer_close(struct json_writer *writer, char bracket)
{
	fputc(bracket, writer->file);
	writer->after_value = true;
}

void json_writer_line(struct json_writer *writer)
{
	writer->new_line = true;
}

void json_writer_null(struct json_writer *writer, const char *key)
{
	begin_value(writer, key);
	fputs("null", writer->file);
}

void json_writer_flag(struct json_writer *writer, const char *key, bool flag)
{
	begin_value(writer, key);
	fputs(flag ? "true" : "false", writer->file);
}

void json_writer_integer(struct json_writer *writer, const char *key, int64_t integer)
{
	begin_value(writer, key);
	fprintf(writer->file, "%" PRId64, integer);
}

void json_writer_thousandths(struct json_writer *writer, const char *key, int64_t amount)
{
	begin_value(writer, key);
	fprintf(writer->file, "%" PRId64 ".%03d", amount / 1000, (int)(amount % 1000));
}

void json_writer_value(struct json_writer *writer, const char *key, struct value value)
{
	if (value.known)
		json_writer_integer(writer, key, value.amount);
	else
		json_writer_null(writer, key);
}

void json_writer_percent(struct json_writer *writer, const char *key, bool known, double percent)
{
	if (!known || !isfinite(percent)) {
		json_writer_null(writer, key);
		return;
	}
	begin_value(writer, key);
	fprintf(writer->file, "%.3f", percent);
}

void json_writer_string(struct json_writer *writer, const char *key, const char *raw)
{
	if (raw == NULL) {
		json_writer_null(writer, key);
		return;
	}
	begin_value(writer, key);
	write_string(writer->file, raw);
}

void json_writer_strings(struct json_writer *writer, const char *key, const struct strings *list)
{
	json_writer_open(writer, key, '[');
	for (size_t i = 0; i < list->count; i++)
		json_writer_string(writer, NULL, list->items[i]);
	json_writer_close(writer, ']');
}
