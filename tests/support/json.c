#include "tests/support/json.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static json_t *documents; /* keeps every parsed value reachable */

json_t *parse_json(const char *text)
{
	json_error_t error;
	json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);

	cr_assert_not_null(value, "line %d: %s, in:\n%.4000s", error.line, error.text, text);
	if (documents == NULL)
		documents = json_array();
	json_array_append_new(documents, value);
	return value;
}

json_t *sh_json(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	const char *command = keep(xvasprintf(format, arguments));
	va_end(arguments);
	return parse_json(sh_ok("%s", command));
}

static const char *shown(const json_t *value)
{
	return keep(json_dumps(value, JSON_ENCODE_ANY));
}

static json_t *find_value(json_t *value, const char *path)
{
	char *rest = keep(xstrdup(path));

	while (value != NULL && rest != NULL) {
		const char *step = strsep(&rest, ".");

		value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
					     : json_object_get(value, step);
	}
	return value;
}

json_t *json_at(json_t *value, const char *path)
{
	json_t *found = find_value(value, path);

	cr_assert_not_null(found, "no %s in %.4000s", path, shown(value));
	return found;
}

int64_t json_figure(json_t *value, const char *path)
{
	const json_t *figure = json_at(value, path);

	cr_assert(json_is_integer(figure), "%s is %s", path, shown(figure));
	return json_integer_value(figure);
}

const char *json_text(json_t *value, const char *path)
{
	const json_t *text = json_at(value, path);

	cr_assert(json_is_string(text), "%s is %s", path, shown(text));
	return json_string_value(text);
}

static const char *row_path(json_t *row)
{
	const json_t *steps = json_object_get(row, "path");
	const char *path = NULL;

	for (size_t i = 0; i < json_array_size(steps); i++) {
		const char *step = json_string_value(json_array_get(steps, i));

		path = path == NULL ? step : keep(xasprintf("%s > %s", path, step));
	}
	return path != NULL ? path : json_text(row, "name");
}

static bool is_aside(const json_t *row)
{
	return json_is_true(json_object_get(row, "aside"));
}

static bool has_text(const json_t *row, const char *key, const char *text)
{
	const char *value = json_string_value(json_object_get(row, key));

	return value != NULL && strcmp(value, text) == 0;
}

json_t *json_find_row(json_t *report, const char *name)
{
	const json_t *rows = json_at(report, "rows");
	json_t *first_of_name = NULL;

	for (size_t i = 0; i < json_array_size(rows); i++) {
		json_t *row = json_array_get(rows, i);

		if (is_aside(row) && name[0] != '~')
			continue;

		const char *wanted = name + is_aside(row);

		if (strcmp(row_path(row), wanted) == 0)
			return row;
		if (first_of_name == NULL &&
		    (has_text(row, "name", wanted) || has_text(row, "symbol", wanted)))
			first_of_name = row;
	}
	return first_of_name;
}

static const char *list_rows(json_t *report)
{
	const json_t *rows = json_at(report, "rows");
	const char *list = "";

	for (size_t i = 0; i < json_array_size(rows) && i < 200; i++) {
		json_t *row = json_array_get(rows, i);

		list = keep(xasprintf("%s%s%s\n", list, is_aside(row) ? "~" : "", row_path(row)));
	}
	return list;
}

json_t *json_row(json_t *report, const char *name)
{
	json_t *row = json_find_row(report, name);

	cr_assert_not_null(row, "no row \"%s\" among:\n%s", name, list_rows(report));
	return row;
}

int64_t json_sum_rows(json_t *report, const char *path)
{
	const json_t *rows = json_at(report, "rows");
	int64_t sum = 0;

	for (size_t i = 0; i < json_array_size(rows); i++) {
		json_t *row = json_array_get(rows, i);

		if (!is_aside(row))
			sum += json_integer_value(find_value(row, path));
	}
	return sum;
}
