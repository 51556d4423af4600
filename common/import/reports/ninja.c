/*
 * Imports the last build in a .ninja_log as steps. A line has a start and an end in milliseconds
 * since its run began, a time of modification, an output and a hash of the command. Ninja appends
 * one run after another with nothing between them, and now and then rewrites the log in no order.
 */
#include <bsd/stdlib.h>
#include <inttypes.h>
#include <sys/param.h>

#include "common/base/string_builder.h"
#include "common/import/log/importer.h"

#define SIGNATURE "# ninja log v"
#define OLDEST_VERSION 5
#define NEWEST_VERSION 7
#define MAX_LOG_MIB 1024
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND (1000 * NS_PER_MS)
/* Times of modification are in seconds, in nanoseconds, or on Windows in a unit between. */
#define LEAST_MTIME_SECONDS INT64_C(1000000000)
#define LEAST_MTIME_NS (LEAST_MTIME_SECONDS * NS_PER_SECOND)
/* File systems take their times from a clock that lags by up to a tick. */
#define MTIME_SLACK_NS (20 * NS_PER_MS)

struct ninja_entry {
	int64_t start, end;
	int64_t mtime;	/* in nanoseconds since 1970; 0 if it is missing, or too coarse to use */
	int64_t second; /* the same in whole seconds; 0 if even those are unknown */
	const char *output, *hash;
	bool superseded; /* by a later line for the same output */
	bool kept;
};

struct ninja_log {
	struct ninja_entry *entries;
	size_t count, capacity;
	size_t bad_lines, first_bad_line;
	bool starts_go_back; /* so it was not sorted by start */
};

static int64_t parse_number(const char *text, int64_t most)
{
	const char *problem = "absent";
	const int64_t number = text != NULL ? strtonum(text, 0, most, &problem) : 0;

	return problem == NULL ? number : -1;
}

static bool parse_entry(char *line, struct ninja_entry *entry)
{
	const int64_t start = parse_number(strsep(&line, "\t"), INT32_MAX);
	const int64_t end = parse_number(strsep(&line, "\t"), INT32_MAX);
	const int64_t mtime = parse_number(strsep(&line, "\t"), INT64_MAX);
	const char *output = strsep(&line, "\t");

	*entry = (struct ninja_entry){
		.start = start * NS_PER_MS,
		.end = end * NS_PER_MS,
		.mtime = mtime >= LEAST_MTIME_NS && mtime % NS_PER_SECOND != 0 ? mtime : 0,
		.second = mtime >= LEAST_MTIME_NS	    ? mtime / NS_PER_SECOND
			  : mtime < 9 * LEAST_MTIME_SECONDS ? mtime
							    : 0,
		.output = output,
		.hash = line,
	};
	return start >= 0 && end >= start && line != NULL && *output != '\0' && *line != '\0' &&
	       line[strspn(line, "0123456789abcdefABCDEF")] == '\0';
}

/* The entries point into `text`. */
static void parse_entries(struct ninja_log *log, char *text)
{
	struct map last_by_output = { 0 };
	size_t number = 1;

	for (char *line; (line = strsep(&text, "\n")) != NULL; number++) {
		struct ninja_entry entry;

		for (size_t end = strlen(line); end > 0 && strchr(" \t\r", line[end - 1]) != NULL;)
			line[--end] = '\0';
		if (*line == '\0' || *line == '#')
			continue;
		if (!parse_entry(line, &entry)) {
			if (log->bad_lines++ == 0)
				log->first_bad_line = number;
			continue;
		}

		const uint64_t key = hash_bytes(entry.output, strlen(entry.output), 0);
		const uint32_t earlier = map_get(&last_by_output, key);

		RESERVE(log->entries, log->capacity, log->count + 1);
		if (earlier < log->count)
			log->entries[earlier].superseded = true;
		if (log->count > 0 && entry.start < log->entries[log->count - 1].start)
			log->starts_go_back = true;
		map_put(&last_by_output, key, (uint32_t)log->count);
		log->entries[log->count++] = entry;
	}
	map_free(&last_by_output);
}

/* An output changed no later than its command ended, so its run began at this time or after. */
static int64_t earliest_origin(const struct ninja_entry *entry)
{
	return entry->mtime - entry->end;
}

static bool is_from_before(const struct ninja_entry *entry, int64_t origin)
{
	return entry->mtime != 0 && entry->mtime - entry->start < origin - MTIME_SLACK_NS;
}

/*
 * Ninja logs commands as they end. But a log that was sorted by start is still one run, unless the
 * outputs differ in age by more than the build explains.
 */
static bool begins_run(const struct ninja_log *log, size_t index)
{
	const struct ninja_entry *before = &log->entries[index - 1], *entry = &log->entries[index];
	const bool dated = before->second != 0 && entry->second != 0;

	return entry->end < before->end &&
	       (log->starts_go_back || entry->start == before->start || !dated ||
		entry->second - before->second > (entry->end - before->start) / NS_PER_SECOND + 1);
}

/* One run logs each output once. */
static size_t start_of_ordered_tail(const struct ninja_log *log)
{
	size_t first = log->count - 1;

	while (first > 0 && !log->entries[first - 1].superseded && !begins_run(log, first))
		first--;
	return first;
}

/*
 * A short run can pass for the beginning of the next, but its outputs are older. So are those that
 * a command left untouched; but then the rest did not start until some command had ended.
 */
static size_t skip_earlier_runs(const struct ninja_log *log, size_t first)
{
	const int64_t origin = earliest_origin(&log->entries[log->count - 1]);
	size_t fresh = first;

	while (fresh < log->count - 1 && is_from_before(&log->entries[fresh], origin))
		fresh++;
	for (size_t i = fresh; i < log->count; i++)
		if (log->entries[i].start < log->entries[first].end)
			return fresh;
	return first;
}

/* Returns false if the order of the lines was of no use. */
static bool keep_last_build(struct ninja_log *log)
{
	const size_t tail = start_of_ordered_tail(log), first = skip_earlier_runs(log, tail);
	int64_t origin = 0;
	bool ordered = true;

	for (size_t i = 0; i < log->count; i++)
		if (!log->entries[i].superseded)
			origin = MAX(origin, earliest_origin(&log->entries[i]));
	for (size_t i = 0; i < log->count; i++) {
		struct ninja_entry *entry = &log->entries[i];

		entry->kept =
			!entry->superseded && entry->mtime != 0 && !is_from_before(entry, origin);
		/* The run before may have ended only just now, but then it began earlier. */
		ordered &= i >= tail || !entry->kept ||
			   earliest_origin(entry) < origin - MTIME_SLACK_NS / 2;
	}
	for (size_t i = 0; ordered && i < log->count; i++)
		log->entries[i].kept = i >= first;
	return ordered;
}

static enum step_kind kind_of(const char *output)
{
	static const struct {
		const char *ending;
		enum step_kind kind;
	} kinds[] = {
		{ ".o", STEP_COMPILE },	  { ".obj", STEP_COMPILE }, { ".gch", STEP_COMPILE },
		{ ".pch", STEP_COMPILE }, { ".a", STEP_ARCHIVE },   { ".lib", STEP_ARCHIVE },
		{ ".so", STEP_LINK },	  { ".dylib", STEP_LINK },  { ".dll", STEP_LINK },
		{ ".exe", STEP_LINK },
	};

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (ends_with(output, kinds[i].ending))
			return kinds[i].kind;
	return STEP_OTHER;
}

/* Kept entries first, by time. The outputs of one command follow each other, in their order. */
static int compare_entries(const void *left_entry, const void *right_entry)
{
	const struct ninja_entry *left = left_entry, *right = right_entry;

	if (left->kept != right->kept)
		return left->kept ? -1 : 1;
	if (left->start != right->start)
		return left->start < right->start ? -1 : 1;
	if (left->end != right->end)
		return left->end < right->end ? -1 : 1;
	if (strcmp(left->hash, right->hash) != 0)
		return strcmp(left->hash, right->hash);
	return (left->output > right->output) - (left->output < right->output);
}

static bool is_same_command(const struct ninja_entry *left, const struct ninja_entry *right)
{
	return right->kept && left->start == right->start && left->end == right->end &&
	       strcmp(left->hash, right->hash) == 0;
}

static struct build *make_build(struct ninja_log *log)
{
	struct build *build = build_new();
	const char **outputs = xcalloc(log->count, sizeof(*outputs));

	qsort(log->entries, log->count, sizeof(*log->entries), compare_entries);
	for (size_t first = 0, end = 0; first < log->count && log->entries[first].kept;
	     first = end) {
		const struct ninja_entry *entry = &log->entries[first];
		const int64_t times[] = { entry->start, entry->end, entry->mtime };
		struct step step = step_unknown();

		for (; end < log->count && is_same_command(entry, &log->entries[end]); end++)
			outputs[end] = log->entries[end].output;
		step.target = entry->output;
		step.outputs = (struct step_files){ outputs + first, (uint32_t)(end - first) };
		step.kind = kind_of(entry->output);
		step.start = entry->start;
		step.end = entry->end;
		build_put_step(build, build->step_count, &step);
		build->id = hash_bytes(entry->hash, strlen(entry->hash),
				       hash_bytes(times, sizeof(times), build->id));
	}
	build->command = BUILD_NINJA_LOG;
	free((void *)outputs);
	return build;
}

static void add_last_build(struct datafile *datafile, char *text)
{
	struct ninja_log log = { 0 };

	parse_entries(&log, text);
	if (log.bad_lines > 0)
		datafile_warn(datafile,
			      "line %zu: not an entry of a Ninja log; lines left out: %zu",
			      log.first_bad_line, log.bad_lines);
	if (log.count > 0) {
		if (!keep_last_build(&log))
			datafile_warn(datafile,
				      "Ninja has rewritten the log, so the last build was picked "
				      "out by the age of its outputs, and may lack steps");
		datafile_add_build(datafile, make_build(&log));
	}
	free(log.entries);
}

static void ninja_read(struct datafile *datafile, struct input *input)
{
	struct string_builder text = { 0 };
	char block[16384];
	size_t length = input_read(input, block, strlen(SIGNATURE));

	if (!slice_is((struct slice){ block, length }, SIGNATURE))
		return;
	do {
		/* A crash can leave NULs, which would end the text. */
		for (char *nul; (nul = memchr(block, '\0', length)) != NULL;)
			*nul = '?';
		string_builder_add_bytes(&text, block, length);
	} while (text.length >> 20 < MAX_LOG_MIB && !parallel_cancelled() &&
		 (length = input_read(input, block, sizeof(block))) > 0);

	const long version = strtol(text.text + strlen(SIGNATURE), NULL, 10);

	if (version < OLDEST_VERSION || version > NEWEST_VERSION)
		datafile_fail(datafile,
			      "a Ninja log of version %ld; ptview reads versions %d to %d", version,
			      OLDEST_VERSION, NEWEST_VERSION);
	else if (text.length >> 20 >= MAX_LOG_MIB)
		datafile_fail(datafile, "a Ninja log past the limit of %d MiB", MAX_LOG_MIB);
	else
		add_last_build(datafile, text.text);
	free(text.text);
}

const struct importer ninja_importer = { .read_file = ninja_read };
