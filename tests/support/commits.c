#include "tests/support/commits.h"

#include <stdlib.h>

#include "common/base/string_builder.h"
#include "tests/support/fixture.h"
#include "tests/support/random.h"
#include "tests/support/shell.h"

static void add_node(struct string_builder *text, const char *name, double amount,
		     const struct commit *commit, uint64_t *seed)
{
	const double cpu = amount * (1 + commit->slower) * (0.99 + random_fraction(seed) / 50);

	string_builder_add(text, "%s e=%.3f u=%.3f s=0\n", name, cpu * (1 + commit->waiting), cpu);
}

const char *commits_write(const struct commit *commits, size_t count)
{
	uint64_t seed = count;

	sh_ok("mkdir -p traces");
	for (size_t i = 0; i < count; i++) {
		const struct commit *commit = &commits[i];
		struct string_builder text = { 0 };

		string_builder_add(&text, "unit a.cc\n");
		add_node(&text, "  parse", 200, commit, &seed);
		add_node(&text, "    header:util/codecs.h", 100, commit, &seed);
		if (commit->regex > 0)
			add_node(&text, "      header:regex", commit->regex, commit, &seed);
		add_node(&text, "  ira", 200 + commit->ira, commit, &seed);
		add_node(&text,
			 keep(xasprintf("  dce calls=%u #size=%u", 1 + commit->calls,
					100 + commit->size)),
			 100, commit, &seed);
		string_builder_add(&text, "unit b.cc\n");
		add_node(&text, "  parse", 200, commit, &seed);
		add_node(&text, "  sched", 100, commit, &seed);
		add_node(&text, "  final", 100, commit, &seed);
		string_builder_add(&text, "build wall=900 status=%d commit=c%02zu0000ffff id=%zu\n",
				   commit->status, i, i + 1);
		fixture_file(keep(xasprintf("traces/%02zu.pt", i)), text.text);
		free(text.text);
	}
	return scratch_path("traces");
}
