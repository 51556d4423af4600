#include "recorder/gcc/functions.h"

#include <basic-block.h>
#include <tree-pass.h>
#include <tree-ssa-alias.h>

#include <gimple-expr.h>

#include <gimple.h>

#include <gimple-iterator.h>

#include "recorder/gcc/base/cxx.h"
#include "recorder/gcc/names/spelling.h"
#include "recorder/gcc/names/symbols.h"

namespace
{

struct function_subject : subject {
	int64_t size;
	bool settled; /* named by its symbol */
};

/*
 * A function that has no symbol yet. GCC mangles a C++ name only when it needs the symbol, and
 * asking sooner can crash it or change the object file. `declaration` is not a root for the
 * garbage collector, so the entry is dropped when GCC collects it.
 */
struct waiting_function {
	function_subject *function;
	tree declaration;
	unsigned uid;
};

} // namespace

static uid_map<function_subject *> *by_uid;
static name_map<function_subject *> *by_name;
static vec<waiting_function> waiting;
static ptrec_counter size_counter;

/*
 * A link makes static functions global, and others static, so there it is not known. A compile for
 * LTO must not say it either, or the function would have two rows.
 */
static bool is_local(tree function)
{
	return !in_lto_p && !flag_generate_lto && !TREE_PUBLIC(DECL_ORIGIN(function));
}

static function_subject *new_function(const char *name, tree function)
{
	function_subject *made = XCNEW(function_subject);

	made->handle = ptrec_subject_new(PTREC_KIND_FUNCTION, name);
	subject_locate(made, DECL_SOURCE_LOCATION(DECL_ORIGIN(function)), is_local(function));
	return made;
}

static bool has_symbol(tree function)
{
	return DECL_ASSEMBLER_NAME_SET_P(function) || !cxx_is_mangled(function);
}

/* Links that are lost in an LTO object, such as from a clone to its origin, are found by name. */
static function_subject *subject_by_symbol(tree function)
{
	char *name = symbols_name(function);
	function_subject **known = by_name->get(name);

	if (known != nullptr) {
		free(name);
		return *known;
	}
	function_subject *made = new_function(name, function);

	made->settled = true;
	by_name->put(name, made);
	return made;
}

static function_subject *subject_in_waiting(tree function)
{
	function_subject *made = new_function(spelling_with_place(function), function);

	waiting.safe_push({ made, function, DECL_UID(function) });
	return made;
}

static void settle(function_subject *function, tree declaration)
{
	char *name = symbols_name(declaration);

	ptrec_subject_rename(function->handle, name);
	function->settled = true;
	if (by_name->get(name) != nullptr)
		free(name);
	else
		by_name->put(name, function);
}

static function_subject *find_subject(tree function)
{
	tree origin = DECL_ORIGIN(function);
	bool seen;
	function_subject *&found = by_uid->get_or_insert(DECL_UID(origin), &seen);

	if (!seen && cxx_is_in_template())
		found = nullptr;
	else if (!seen)
		found = has_symbol(function) ? subject_by_symbol(function)
					     : subject_in_waiting(function);
	else if (found != nullptr && !found->settled && has_symbol(function))
		settle(found, function);
	return found;
}

subject *functions_subject(tree function)
{
	static unsigned last_uid;
	static function_subject *last;

	if (function == NULL_TREE)
		return nullptr;
	if (last == nullptr || !last->settled || last_uid != DECL_UID(function)) {
		last = find_subject(function);
		last_uid = DECL_UID(function);
	}
	return last;
}

/* Returns false if the subject has nothing left to wait for. */
static bool try_to_settle(const waiting_function &entry)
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
		const waiting_function entry = waiting[i];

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
	auto *function = static_cast<function_subject *>(position_subject());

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
	by_uid = new uid_map<function_subject *>(1024);
	by_name = new name_map<function_subject *>(1024);
	size_counter = ptrec_counter_get("size");
	register_callback(plugin, PLUGIN_GGC_MARKING, on_marked, nullptr);
}
