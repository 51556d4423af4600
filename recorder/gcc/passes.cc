#include "recorder/gcc/passes.h"

#include <context.h>
#include <dumpfile.h>
#include <rtl.h>
#include <tree-pass.h>

#include <pass_manager.h>

#include "recorder/gcc/base/position.h"
#include "recorder/gcc/base/timevars.h"
#include "recorder/gcc/functions.h"

static hash_map<opt_pass *, position *> *positions;
static position *setup_position;
static bool names_instances;

static bool is_per_function(const opt_pass *pass)
{
	return pass->type == GIMPLE_PASS || pass->type == RTL_PASS;
}

/* With `names_instances`, the name that -fdump-tree-NAME takes, such as "fre3". */
static const char *name_of(const opt_pass *pass)
{
	if (pass->name == nullptr)
		return "unnamed";
	if (pass->name[0] == '*') /* it has no dump file */
		return pass->name + 1;

	const dump_file_info *dump =
		names_instances && pass->static_pass_number > 0
			? g->get_dumps()->get_dump_file_info(pass->static_pass_number)
			: nullptr;

	return dump != nullptr && dump->suffix != nullptr ? dump->suffix + strlen(".") : pass->name;
}

static ptrec_timer timer_of(const opt_pass *pass)
{
	const char *group = pass->type == GIMPLE_PASS ? "gimple"
			    : pass->type == RTL_PASS  ? "rtl"
						      : "ipa";

	return ptrec_timer_get(group, name_of(pass));
}

static void add_positions(opt_pass *list, position *parent)
{
	for (opt_pass *pass = list; pass != nullptr; pass = pass->next) {
		position *made = position_new(parent, timer_of(pass), is_per_function(pass));

		positions->put(pass, made);
		add_positions(pass->sub, made);
	}
}

static position *position_of(opt_pass *pass)
{
	position *&found = positions->get_or_insert(pass);

	if (found == nullptr) /* run by a back end or another plugin from outside the lists */
		found = position_new(phase.backend, timer_of(pass), is_per_function(pass));
	return found;
}

static subject *current_subject()
{
	return functions_subject(cfun != nullptr ? cfun->decl : NULL_TREE);
}

static void move_to(position *target, subject *function)
{
	const timevars_event event;

	position_move(target, function);
}

static void start_pass(position *target, subject *function)
{
	const timevars_event event;

	position_restart(target, function);
}

/* ---- The end of a list of whole-program passes, which no event marks ---- */

namespace
{

const pass_data list_end_data = { IPA_PASS, "*ptrec", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 };

/* A last pass that never runs. GCC asks its gate as soon as the one before it is done. */
class list_end : public ipa_opt_pass_d
{
      public:
	explicit list_end(position *following)
	    : ipa_opt_pass_d(list_end_data, g, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
			     0, nullptr, nullptr),
	      following_(following)
	{
		static_pass_number = -1;
	}

	bool gate(function *) override
	{
		if (ptrec_is_on())
			move_to(following_, nullptr);
		return false;
	}

      private:
	position *following_;
};

} // namespace

static void mark_list_end(opt_pass *list, position *following)
{
	while (list->next != nullptr)
		list = list->next;
	list->next = new list_end(following);
}

/* ---- Whole-program passes also read and rewrite each function, with no event either ---- */

static const unsigned MAX_HOOKED = 32;

static struct {
	position *summary, *transform;
	void (*generate_summary)();
	unsigned (*function_transform)(cgraph_node *);
} hooked[MAX_HOOKED];

template <unsigned index> static void generate_summary()
{
	start_pass(hooked[index].summary, nullptr);
	hooked[index].generate_summary();
	move_to(phase.ipa, nullptr);
}

template <unsigned index> static unsigned function_transform(cgraph_node *node)
{
	/* A function is mostly rewritten as it is emitted, but another pass may ask sooner. */
	if (position_now()->anchor == phase.backend)
		start_pass(hooked[index].transform, current_subject());
	return hooked[index].function_transform(node);
}

/* The hooks take no context, so each pass gets its own instance of them. */
template <unsigned index> void hook_passes(opt_pass *list)
{
	if (list == nullptr)
		return;
	if (list->type == IPA_PASS) {
		auto *pass = static_cast<ipa_opt_pass_d *>(list);

		hooked[index] = { position_of(pass),
				  position_new(phase.backend, timer_of(pass), true),
				  pass->generate_summary, pass->function_transform };
		if (pass->generate_summary != nullptr)
			pass->generate_summary = generate_summary<index>;
		if (pass->function_transform != nullptr)
			pass->function_transform = function_transform<index>;
	}
	hook_passes<index + 1>(list->next);
}

template <> void hook_passes<MAX_HOOKED>(opt_pass *)
{
}

/* ---- Events ---- */

static void on_pass(void *event, void *)
{
	auto *pass = static_cast<opt_pass *>(event);
	position *target = position_of(pass);

	/* A function's size is first taken when its lowering is over. */
	if (pass->next == nullptr && target->parent == phase.lower) {
		move_to(phase.lower, current_subject());
		functions_measure();
	}
	start_pass(target, current_subject());
}

static void on_backend_start(void *, void *)
{
	move_to(phase.backend, current_subject());
	functions_measure();
}

static void on_backend_end(void *, void *)
{
	move_to(phase.backend, position_subject());
}

static void on_ipa_start(void *, void *)
{
	functions_settle_names();
	move_to(phase.ipa, nullptr);
}

void passes_function_changed(tree function)
{
	position *target = position_now()->anchor;

	/* A pass may look into other functions, but it still works for its own. */
	if (position_now() != target && current_pass != nullptr)
		return;
	if (target == phase.lower && function != NULL_TREE)
		target = phase.gimplify;
	/* GCC does this as it begins its first function, which is not to blame. */
	if (target == phase.backend && function != NULL_TREE &&
	    !this_target_rtl->target_specific_initialized) {
		target = setup_position;
		function = NULL_TREE;
	}
	move_to(target, functions_subject(function));
}

void passes_begin(const char *plugin, bool detail)
{
	gcc::pass_manager *manager = g->get_passes();

	names_instances = detail;
	positions = new hash_map<opt_pass *, position *>(1024);
	add_positions(manager->all_lowering_passes, phase.lower);
	add_positions(manager->all_small_ipa_passes, phase.ipa);
	add_positions(manager->all_regular_ipa_passes, phase.ipa);
	add_positions(manager->all_late_ipa_passes, phase.ipa);
	add_positions(manager->all_passes, phase.backend);
	setup_position =
		position_new(phase.backend, ptrec_timer_get("phase", "target setup"), true);
	hook_passes<0>(manager->all_regular_ipa_passes);
	mark_list_end(manager->all_small_ipa_passes, phase.ipa);
	mark_list_end(manager->all_regular_ipa_passes, phase.ipa);
	mark_list_end(manager->all_late_ipa_passes, phase.backend);

	register_callback(plugin, PLUGIN_PASS_EXECUTION, on_pass, nullptr);
	register_callback(plugin, PLUGIN_ALL_IPA_PASSES_START, on_ipa_start, nullptr);
	register_callback(plugin, PLUGIN_ALL_PASSES_START, on_backend_start, nullptr);
	register_callback(plugin, PLUGIN_ALL_PASSES_END, on_backend_end, nullptr);
}
