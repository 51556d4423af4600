/* The bytes of the format, as pt(5) gives them. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "common/format/crc.h"
#include "common/format/decode.h"
#include "common/format/encode.h"
#include "common/load/load.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

static const char *write_stream(struct pt_buffer *chunks)
{
	uint8_t *bytes = keep(xmalloc(PT_STREAM_HEADER_SIZE + chunks->length));
	const size_t length = PT_STREAM_HEADER_SIZE + chunks->length;

	pt_stream_header(bytes);
	pt_seal(chunks, PT_STREAM_HEADER_SIZE);
	memcpy(bytes + PT_STREAM_HEADER_SIZE, chunks->bytes, chunks->length);
	pt_buffer_free(chunks);
	return write_bytes("made.pt", bytes, length);
}

static const char *refusal_of(const char *path)
{
	char *error;

	cr_assert_null(load_trace(&path, 1, NULL, &error));
	return keep(error);
}

Test(format, the_checksum_is_crc32c_on_every_processor)
{
	uint8_t bytes[100];
	uint64_t seed = 1;

	cr_assert_eq(pt_crc("123456789", 9), 0xe3069283);
	for (size_t length = 0; length < sizeof(bytes); length++) {
		bytes[length] = (uint8_t)random_next(&seed);
		cr_assert_eq(pt_crc(bytes, length), pt_crc_portable(bytes, length));
	}
}

/* The example of the manual. */
Test(format, nodes_written_by_hand_read_as_documented)
{
	static const uint8_t timers[] = { 0x10, 0, 5, 'p', 'a', 'r', 's', 'e' };
	static const uint8_t subjects[] = { 0x12, 1, 'f' };
	static const uint8_t nodes[] = { 0x01, 0x81, 0x01, 0x0f, 0x10, 0x05, 0x04, 0x02, 0x14,
					 0x3c, 0x05, 0x03, 0xe8, 0x07, 0x90, 0x03, 0x33 };
	struct pt_buffer chunks = { 0 };

	pt_put_unit(&chunks, 1, 0, "a.c");
	pt_put_chunk(&chunks, PT_TAG_TIMERS, 0, 1, timers, sizeof(timers));
	pt_put_chunk(&chunks, PT_TAG_SUBJECTS, 0, 4, subjects, sizeof(subjects));
	pt_put_chunk(&chunks, PT_TAG_NODES, 0, 1, nodes, sizeof(nodes));

	struct trace *trace = must_load(write_stream(&chunks));
	const struct figures *f = &must_find_row(rows_by(trace, LABEL_FUNCTION), "f")->total;

	cr_assert_eq(rows_total(rows_by(trace, LABEL_TIMER))->elapsed, 1025);
	cr_assert_eq(must_find_row(rows_by(trace, LABEL_TIMER), "parse")->total.elapsed, 1020);
	cr_assert(f->calls == 3 && f->elapsed == 1000 && f->user == 640 && f->system == 160);
}

static int64_t any_value(uint64_t *seed)
{
	const uint64_t bits = random_next(seed) >> random_below(seed, 64);

	return (int64_t)(random_below(seed, 4) == 0 ? ~bits : bits);
}

static struct pt_node any_node(uint32_t depth, uint64_t *seed)
{
	struct pt_node node = {
		.depth = depth,
		.id = depth > 0 ? 1 + random_below(seed, random_below(seed, 2) ? 5 : PT_MAX_ID) : 0,
		.subject = depth > 0 && random_below(seed, 2),
		.aside = depth > 0 && random_below(seed, 9) == 0,
	};
	struct figures *self = &node.self;

	self->known = (uint8_t)random_below(seed, 64);
	self->missing = (uint8_t)random_below(seed, 32);
	self->calls = self->known & HAS_CALLS ? any_value(seed) : 0;
	self->elapsed = self->known & HAS_ELAPSED ? any_value(seed) : 0;
	self->cpu = self->known & HAS_CPU ? any_value(seed) : 0;
	self->user = self->known & HAS_SPLIT ? any_value(seed) : 0;
	if (self->known & HAS_SPLIT)
		self->system = random_below(seed, 2)
				       ? any_value(seed)
				       : pt_share_of(self->cpu, (uint8_t)random_next(seed));
	self->memory = self->known & HAS_MEMORY ? any_value(seed) : 0;
	return node;
}

Test(format, any_nodes_come_back_as_they_went)
{
	static struct pt_node nodes[20000];
	static struct pt_nodes writer;
	static struct pt_node_reader reader;
	struct pt_buffer buffer = { 0 };
	struct pt_node got;
	uint64_t seed = 3;

	pt_nodes_begin(&writer, &buffer, PT_FULL_TREE, 1, 1);
	for (size_t i = 0; i < COUNT_OF(nodes); i++) {
		nodes[i] = any_node(i == 0 ? 0 : 1 + random_below(&seed, nodes[i - 1].depth + 1),
				    &seed);
		pt_nodes_put(&writer, &nodes[i]);
	}
	pt_nodes_end(&writer);
	pt_node_reader_begin(&reader, (struct pt_cursor){ buffer.bytes + PT_CHUNK_HEADER_SIZE,
							  buffer.bytes + buffer.length, false });
	for (const struct pt_node *node = nodes; node < nodes + COUNT_OF(nodes); node++) {
		cr_assert(pt_get_node(&reader, &got) && got.depth == node->depth &&
				  got.id == node->id && got.subject == node->subject &&
				  got.aside == node->aside &&
				  memcmp(&got.self, &node->self,
					 offsetof(struct figures, missing) + 1) == 0,
			  "node %td", node - nodes);
	}
	cr_assert(!pt_get_node(&reader, &got) && !reader.cursor.failed);
	pt_buffer_free(&buffer);
}

static const char *with_unknown_chunk(uint16_t flags)
{
	struct pt_buffer chunks = { 0 };

	pt_put_chunk(&chunks, PT_TAG_META, flags, 0, "new", 3);
	chunks.bytes[1] = '?';
	pt_put_stream_end(&chunks);
	return write_stream(&chunks);
}

Test(format, an_unknown_chunk_is_skipped_unless_it_is_required)
{
	cr_assert_str_empty(warnings_of(must_load(with_unknown_chunk(0))));
	assert_contains(refusal_of(with_unknown_chunk(PT_FLAG_REQUIRED)), "needs a newer ptview");
}

Test(format, merge_warns_that_it_leaves_an_unknown_chunk_out)
{
	const struct outcome merged = sh("ptview merge -o copy.pt '%s'", with_unknown_chunk(0));

	cr_assert_eq(merged.status, 0);
	assert_contains(merged.err, "some data from a newer ptview is left out");
	assert_contains(warnings_of(must_load(scratch_path("copy.pt"))), "is left out");
}

Test(format, an_unknown_attribute_is_copied_and_a_malformed_one_draws_a_warning)
{
	struct pt_buffer chunks = { 0 };
	struct pt_names names = { .buffer = &chunks };
	struct pt_attributes attributes = { .buffer = &chunks };
	size_t count;

	pt_put_unit(&chunks, 1, 0, "a.c");
	pt_names_put(&names, PT_FUNCTION, 7, NULL, "f");
	pt_names_end(&names);
	pt_put_chunk(&chunks, PT_TAG_ATTRIBUTES, 0, 0, "\x0e\x01", 2);
	pt_attributes_put(&attributes, &(struct pt_attribute){ 7, PT_DEFINED_AT, 8, 1 });
	pt_attributes_put(&attributes, &(struct pt_attribute){ 7, 900, 7, 42 });
	pt_attributes_end(&attributes);
	pt_put_stream_end(&chunks);

	struct trace *copy = must_load(must_save("copy.pt", must_load(write_stream(&chunks))));
	const struct attribute *kept =
		attributes_of(trace_attributes(copy, NULL), label_get(LABEL_FUNCTION, "f"), &count);

	cr_assert(count == 1 && kept->key == 900 && kept->number == 42);
	assert_contains(warnings_of(copy), "a chunk breaks the format");
}

Test(format, a_newer_version_is_refused)
{
	assert_contains(refusal_of(write_bytes("new.pt", PT_MAGIC "\2\0\0\0", 12)),
			"new.pt: format version 2 is from a newer ptview");
}

Test(format, a_later_name_replaces_an_earlier_one_and_losses_add_up)
{
	static struct pt_nodes nodes;
	struct pt_buffer chunks = { 0 };
	struct pt_names names = { .buffer = &chunks };

	pt_put_unit(&chunks, 1, 0, "a.c");
	pt_names_put(&names, PT_FUNCTION, PT_MAX_ID, NULL, "before");
	pt_names_end(&names);
	pt_nodes_begin(&nodes, &chunks, PT_FULL_TREE, 1, 1);
	pt_nodes_put(&nodes, &(struct pt_node){ 0 });
	pt_nodes_put(&nodes, &(struct pt_node){ .depth = 1, .id = PT_MAX_ID, .subject = true });
	pt_nodes_end(&nodes);
	pt_names_put(&names, PT_FUNCTION, PT_MAX_ID, NULL, "after");
	pt_names_end(&names);
	pt_put_loss(&chunks, 1, 2, "stops of idle timers");
	pt_put_loss(&chunks, 0, 3, "stops of idle timers");

	struct trace *trace = must_load(write_stream(&chunks));

	must_find_row(rows_by(trace, LABEL_FUNCTION), "after");
	assert_contains(warnings_of(trace), "stops of idle timers: 5");
}
