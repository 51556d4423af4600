#include "tests/support/graph_fixture.h"

#include <stdio.h>

static struct figures timed(int64_t ns)
{
	struct figures figures = figures_measured(HAS_CALLS | HAS_CLOCKS);

	figures.calls = 1;
	figures.elapsed = figures.cpu = figures.user = ns;
	return figures;
}

static void put_unit(struct pt_buffer *chunks, const struct graph_fixture *fixture)
{
	struct pt_names names = { .buffer = chunks };
	struct pt_buffer graph = { 0 };
	struct pt_include last = { 0 };
	struct pt_nodes nodes;

	for (uint32_t i = 0; i < fixture->header_count; i++)
		pt_names_put(&names, PT_HEADER, i + 1, NULL, fixture->headers[i].path);
	pt_names_end(&names);
	pt_put_unit(chunks, 1, fixture->run, fixture->unit);
	pt_put_meta(chunks, 1,
		    (const char *[]){ PT_META_COMPILER, fixture->compiler, PT_META_FLAGS,
				      fixture->flags },
		    2);
	pt_nodes_begin(&nodes, chunks, PT_FULL_TREE, 1, 1);
	pt_nodes_put(&nodes, &(struct pt_node){ .self = timed(fixture->own_ns) });
	for (uint32_t i = 0; i < fixture->header_count; i++)
		pt_nodes_put(&nodes, &(struct pt_node){ .depth = 1,
							.id = i + 1,
							.subject = true,
							.self = timed(fixture->headers[i].ns) });
	pt_nodes_end(&nodes);
	for (uint32_t i = 0; i < fixture->include_count; i++)
		pt_put_include(&graph, &last, &fixture->includes[i]);
	if (graph.length > 0)
		pt_put_chunk(chunks, PT_TAG_INCLUDES, 0, 1, graph.bytes, graph.length);
	pt_buffer_free(&graph);
	pt_put_unit_end(chunks, 1, &(struct pt_unit_end){ .chunks[PT_FULL_TREE] = 1 });
}

bool graph_fixture_append(const char *path, const struct graph_fixture *fixture)
{
	uint8_t header[PT_STREAM_HEADER_SIZE];
	struct pt_buffer chunks = { 0 };
	FILE *file = fopen(path, "ab");

	if (file == NULL)
		return false;
	put_unit(&chunks, fixture);
	pt_put_stream_end(&chunks);
	pt_stream_header(header);
	pt_seal(&chunks, sizeof(header));

	const bool written = !chunks.failed && fwrite(header, sizeof(header), 1, file) == 1 &&
			     fwrite(chunks.bytes, chunks.length, 1, file) == 1;

	pt_buffer_free(&chunks);
	return fclose(file) == 0 && written;
}

bool graph_fixture_write_project(const char *path)
{
	static const char *const units[] = { "a.cc", "b.cc", "c.cc", "d.cc" };
	static const struct fixture_header headers[] = {
		{ "util/codecs.h", 100000000 }, { "/usr/include/c++/12/regex", 600000000 }
	};
	static const struct pt_include includes[] = { { 0, 1, 2, 2, false, false },
						      { 1, 2, 18, 1, true, false },
						      { 0, 2, 3, 1, true, false } };
	bool written = true;

	for (uint32_t i = 0; i < 4 && written; i++)
		written = graph_fixture_append(
			path, &(struct graph_fixture){ units[i], "GCC 12", "-O2", 0, 300000000,
						       headers, includes, 2, i < 3 ? 2 : 3 });
	return written;
}
