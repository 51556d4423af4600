/* Random spans, written in random ways, against a model that looks at each instant in turn. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/random.h"
#include "tests/unit/log_support.h"

#define SEEDS 300
#define MOST_SPANS 24
#define INSTANTS 40
#define THREADS 2

static const char *const names[] = { "a", "b", "c", "Source" };
static const char *const headers[] = { "x.h", "y.h", "z.h" };

struct model_span {
	unsigned start, end, thread;
	const char *name, *header;
};

struct model {
	struct model_span spans[MOST_SPANS];
	size_t count;
};

static int by_end(const void *left, const void *right)
{
	return (int)((const struct model_span *)left)->end -
	       (int)((const struct model_span *)right)->end;
}

static struct model invent(uint64_t *seed)
{
	struct model model = { .count = 1 + random_below(seed, MOST_SPANS) };

	for (struct model_span *span = model.spans; span < model.spans + model.count; span++) {
		span->start = random_below(seed, INSTANTS);
		span->end = span->start + random_below(seed, INSTANTS - span->start + 1);
		span->thread = random_below(seed, THREADS);
		span->name = names[random_below(seed, COUNT_OF(names))];
		if (strcmp(span->name, "Source") == 0)
			span->header = headers[random_below(seed, COUNT_OF(headers))];
	}
	if (random_below(seed, 2) == 0)
		qsort(model.spans, model.count, sizeof(model.spans[0]), by_end);
	return model;
}

static void write_span(FILE *out, const struct model_span *span, uint32_t style)
{
	const char *args = keep(xasprintf("\"args\":{\"detail\":\"%s\"}",
					  span->header != NULL ? span->header : ""));
	const unsigned duration = span->end - span->start;

	if (style == 0)
		fprintf(out,
			"{\"pid\":1,\"tid\":%u,\"ph\":\"X\",\"ts\":%u,\"dur\":%u,\"name\":\"%s\",%"
			"s},",
			span->thread, span->start, duration, span->name, args);
	else if (style == 1)
		fprintf(out,
			"{\"pid\":1,\"tid\":%u,\"ts\":%u,\"ph\":\"X\",\"dur\":%u,\"name\":\"%s\",%"
			"s},",
			span->thread, span->start, duration, span->name, args);
	else if (style == 2)
		fprintf(out,
			"\r\n{ %s, \"dur\" : %u000e-3, \"name\": \"\\u%04x%s\", \"other\": [{}, "
			"null],"
			"\"ph\": \"X\",\t\"pid\": 1, \"tid\": %u, \"ts\": %u.0 } ,",
			args, duration, span->name[0], span->name + 1, span->thread, span->start);
	else
		fprintf(out,
			"{\"pid\":1,\"tid\":%u,\"ph\":\"b\",\"ts\":%u,\"name\":\"%s\",%s},"
			"{\"pid\":1,\"tid\":%u,\"ph\":\"e\",\"ts\":%u,\"name\":\"%s\"},",
			span->thread, span->start, span->name, args, span->thread, span->end,
			span->name);
}

static struct trace *load(const struct model *model, uint64_t *seed)
{
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	fputs("{\"traceEvents\":[", out);
	/* Only Clang's includes may be written as pairs that overlap. */
	for (size_t i = 0; i < model->count; i++)
		write_span(out, &model->spans[i],
			   random_below(seed, model->spans[i].header != NULL ? 4 : 3));
	fputs("{}]}", out);
	fclose(out);
	return log_of(keep(text));
}

static int outermost_first(const void *left_pointer, const void *right_pointer)
{
	const struct model_span *left = *(const struct model_span *const *)left_pointer;
	const struct model_span *right = *(const struct model_span *const *)right_pointer;

	if (left->start != right->start)
		return (int)left->start - (int)right->start;
	if (left->end != right->end)
		return (int)right->end - (int)left->end;
	return (int)(right - left);
}

/* NULL if no label of the kind holds the instant. */
static const char *path_at(const struct model *model, unsigned thread, unsigned instant,
			   enum label_kind kind)
{
	const struct model_span *open[MOST_SPANS];
	const char *path = NULL;
	size_t depth = 0;

	for (const struct model_span *span = model->spans; span < model->spans + model->count;
	     span++)
		if (span->thread == thread && span->start <= instant && instant < span->end)
			open[depth++] = span;
	qsort(open, depth, sizeof(open[0]), outermost_first);
	for (size_t i = 0; i < depth; i++) {
		const char *name = kind == LABEL_HEADER ? open[i]->header : open[i]->name;

		if (name != NULL)
			path = path != NULL ? keep(xasprintf("%s > %s", path, name)) : name;
	}
	return path;
}

static void check_paths(const struct model *model, struct trace *trace, enum label_kind kind)
{
	const struct rows *rows = must_query(trace, &(struct query){ .by = kind, .nested = true });
	int64_t *expected = keep(xcalloc(rows_count(rows), sizeof(*expected)));

	for (unsigned i = 0; i < THREADS * INSTANTS; i++) {
		const char *path = path_at(model, i / INSTANTS, i % INSTANTS, kind);

		if (path != NULL)
			expected[rows_find(rows, must_find_row(rows, path)->key)] += US;
	}
	for (uint32_t i = 0; i < rows_count(rows); i++)
		if (label_kind(rows_at(rows, i)->key.label) == kind)
			assert_ns(rows_at(rows, i)->self.elapsed, expected[i]);
}

static void check_calls(const struct model *model, const struct rows *rows, const char *name)
{
	const struct row *row = find_row(rows, name);
	int64_t calls = 0;

	for (size_t i = 0; i < model->count; i++)
		calls += model->spans[i].name == name || model->spans[i].header == name;
	assert_ns(row != NULL ? row->total.calls : 0, calls);
}

Test(chrome_model, every_instant_lies_on_the_path_of_the_spans_that_hold_it)
{
	for (uint64_t round = 0; round < SEEDS; round++) {
		uint64_t seed = round;
		const struct model model = invent(&seed);
		struct trace *trace = load(&model, &seed);

		cr_assert_str_empty(warnings_of(trace));
		check_paths(&model, trace, LABEL_TIMER);
		check_paths(&model, trace, LABEL_HEADER);
		for (size_t i = 0; i < COUNT_OF(names); i++)
			check_calls(&model, rows_by(trace, LABEL_TIMER), names[i]);
		for (size_t i = 0; i < COUNT_OF(headers); i++)
			check_calls(&model, rows_by(trace, LABEL_HEADER), headers[i]);
	}
}

Test(chrome_model, a_unit_of_many_pieces_loses_nothing)
{
	const int64_t functions = 20000;
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	for (int i = 0; i < functions; i++)
		fprintf(out,
			"%c{\"ph\":\"X\",\"ts\":%d,\"dur\":2,\"name\":\"OptFunction\","
			"\"args\":{\"detail\":\"f%d\"}}",
			i == 0 ? '[' : ',', 3 * i, i);
	fputs(",{\"ph\":\"X\",\"ts\":0,\"dur\":60000,\"name\":\"Source\","
	      "\"args\":{\"detail\":\"a.h\"}}]",
	      out);
	fclose(out);

	struct trace *trace = log_of(keep(text));
	const struct row *header = must_find_row(rows_by(trace, LABEL_HEADER), "a.h");

	assert_ns(total_at(trace, "Source > OptFunction")->elapsed, 2 * functions * US);
	assert_ns(total_at(trace, "Source > OptFunction")->calls, functions);
	assert_ns(total_at(trace, "Source")->calls, 1);
	assert_ns(header->total.elapsed, 3 * functions * US);
	assert_ns(header->total.calls, 1);
	assert_ns(rows_count(rows_by(trace, LABEL_FUNCTION)), functions + 1);
}
