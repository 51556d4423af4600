#include "recorder/gcc/functions.h"

#include <basic-block.h>
#include <tree-pass.h>
#include <tree-ssa-alias.h>

#include <gimple-expr.h>

#include <gimple.h>

#include <gimple-iterator.h>

#include "recorder/gcc/cxx.h"
#include "recorder/gcc/symbols.h"

namespace
{

struct function_row : row {
	int64_t size;
	bool settled; /* named by its symbol */
};

/*
 * C++ mangles a name only when it needs the symbol, and to ask sooner can crash it or change the
 * object. So a row waits for it. The declaration is no root for the garbage collector.
 */
struct waiting_row {
	function_row *function;
	tree declaration;
	unsigned uid;
};

} // namespace

static hash_map<int_hash<unsigned, UINT_MAX, UINT_MAX - 1>, function_row *> *by_uid;
static hash_map<nofree_string_hash, function_row *> *by_name;
static vec<waiting_row> waiting;
static ptrec_counter size_counter;

static function_row *new_row(const char *name)
{
	function_row *made = XCNEW(function_row);

	made->subject = ptrec_subject_new(PTREC_KIND_FUNCTION, name);
	return made;
}

static bool has_symbol(tree function)
{
	return DECL_ASSEMBLER_NAME_SET_P(function) || !cxx_is_mangled(function);
}

/* Links that are lost in an LTO object, such as from a clone to its origin, are found by name. */
static function_row *row_by_symbol(tree function)
{
	char *name = names_from_symbol(function);
	function_row **known = by_name->get(name);

	if (known != nullptr) {
		free(name);
		return *known;
	}
	function_row *made = new_row(name);

	made->settled = true;
	by_name->put(name, made);
	return made;
}

static function_row *row_in_waiting(tree function)
{
	function_row *made = new_row(names_from_source(function));

	waiting.safe_push({ made, function, DECL_UID(function) });
	return made;
}

static void settle(function_row *function, tree declaration)
{
	char *name = names_from_symbol(declaration);

	ptrec_subject_rename(function->subject, name);
	function->settled = true;
	if (by_name->get(name) != nullptr)
		free(name);
	else
		by_name->put(name, function);
}

static function_row *find_row(tree function)
{
	tree origin = DECL_ORIGIN(function);
	bool seen;
	function_row *&found = by_uid->get_or_insert(DECL_UID(origin), &seen);

	if (!seen && cxx_is_in_template())
		found = nullptr;
	else if (!seen)
		found = has_symbol(function) ? row_by_symbol(function) : row_in_waiting(function);
	else if (found != nullptr && !found->settled && has_symbol(function))
		settle(found, function);
	return found;
}

row *functions_row(tree function)
{
	static unsigned last_uid;
	static function_row *last;

	if (function == NULL_TREE)
		return nullptr;
	if (last == nullptr || !last->settled || last_uid != DECL_UID(function)) {
		last = find_row(function);
		last_uid = DECL_UID(function);
	}
	return last;
}

/* Returns false if the row has nothing left to wait for. */
static bool try_to_settle(const waiting_row &entry)
{
	/* GCC frees a few declarations by hand, and uses their memory again. */
	if (entry.function->settled || TREE_CODE(entry.declaration) != FUNCTION_DECL ||
	    DECL_UID(entry.declaration) != entry.uid)
		return false;
	if (!has_symbol(entry.declaration))
		return true;
	settle(entry.function, entry.declaration);
	return false;
}

static void sweep_waiting(bool collecting)
{
	unsigned kept = 0;

	for (unsigned i = 0; i < waiting.length(); i++) {
		const waiting_row entry = waiting[i];

		if (try_to_settle(entry) && (!collecting || ggc_marked_p(entry.declaration)))
			waiting[kept++] = entry;
	}
	waiting.truncate(kept);
}

void functions_settle_names()
{
	sweep_waiting(false);
}

static void on_marked(void *, void *)
{
	sweep_waiting(true);
}

static int64_t count_statements()
{
	int64_t count = 0;
	basic_block block;

	FOR_EACH_BB_FN(block, cfun)
	{
		for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
			count += !is_gimple_debug(gsi_stmt(at));
	}
	return count;
}

void functions_measure()
{
	auto *function = static_cast<function_row *>(place_function());

	/* The body of a function written in RTL, for GCC's own tests, has no statements. */
	if (function == nullptr || cfun->cfg == nullptr || (cfun->curr_properties & PROP_rtl) != 0)
		return;
	const int64_t size = count_statements();

	if (size > function->size) {
		ptrec_count(size_counter, size - function->size);
		function->size = size;
	}
}

void functions_begin(const char *plugin)
{
	by_uid = new hash_map<int_hash<unsigned, UINT_MAX, UINT_MAX - 1>, function_row *>(1024);
	by_name = new hash_map<nofree_string_hash, function_row *>(1024);
	size_counter = ptrec_counter_get("size");
	register_callback(plugin, PLUGIN_GGC_MARKING, on_marked, nullptr);
}
