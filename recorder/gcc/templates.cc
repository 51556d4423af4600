#include "recorder/gcc/templates.h"

#include "recorder/api/instances.h"
#include "recorder/gcc/base/cxx.h"
#include "recorder/gcc/base/cxx_tree.h"
#include "recorder/gcc/base/frames.h"
#include "recorder/gcc/base/timevars.h"
#include "recorder/gcc/names/spelling.h"

namespace
{

struct instance_subject : subject {
	bool has_requester;
};

} // namespace

static uid_map<instance_subject *> *instances; /* a class is keyed by its TYPE_DECL */
static ptrec_timer instantiate_timer;

/* GCC uses a level's memory again at once, so it takes both to recognise one. */
static const tinst_level *followed_level;
static const_tree followed_instance;

/* GCC also opens a level to deduce arguments, and to find that it can put a function off. */
static bool is_instantiation(const tinst_level *level)
{
	if (level->list_p())
		return false;
	if (TREE_CODE(level->tldcl) == FUNCTION_DECL)
		return DECL_TEMPLATE_INSTANTIATED(level->tldcl);
	return VAR_P(level->tldcl) || CLASS_TYPE_P(level->tldcl);
}

static instance_subject *subject_of_instance(tree instance)
{
	tree declaration = TYPE_P(instance) ? TYPE_MAIN_DECL(instance) : instance;
	instance_subject *&found = instances->get_or_insert(DECL_UID(declaration));

	if (found == nullptr) {
		found = XCNEW(instance_subject);
		found->handle = ptrec_subject_new(PTREC_KIND_TEMPLATE, spelling_instance(instance));
		subject_locate(found, DECL_SOURCE_LOCATION(declaration), false);
	}
	return found;
}

static void mark_requester(const subject *instance, const tinst_level *level)
{
	while (level->next != nullptr)
		level = level->next;

	const expanded_location where = expand_location(level->locus);

	if (LOCATION_LOCUS(level->locus) > BUILTINS_LOCATION && where.file != nullptr &&
	    strcmp(where.file, main_input_filename) != 0)
		instances_mark_requested(instance->handle, where.file,
					 static_cast<unsigned>(where.line));
}

/* Until the source ends, the open header shows who asked for an instance. */
static void enter_level(const tinst_level *level, bool outermost)
{
	tree instance = level->tldcl;
	instance_subject *entered = subject_of_instance(instance);
	const bool is_new = !entered->entered;

	frames_push({ FRAME_TEMPLATE, entered, 0, level, instance });
	if (is_new && TREE_CODE(instance) == FUNCTION_DECL && DECL_IMPLICIT_INSTANTIATION(instance))
		instances_mark_implicit(entered->handle, DECL_DECLARED_INLINE_P(instance));
	if (outermost && !entered->has_requester && cxx_is_past_source()) {
		entered->has_requester = true;
		mark_requester(entered, level);
	}
}

/* The number of frames up to and including this level's, or 0 if it has none. */
static unsigned frames_through(const tinst_level *level)
{
	unsigned count = frames.length();

	while (count > 0 &&
	       !(frames[count - 1].kind == FRAME_TEMPLATE && frames[count - 1].level == level &&
		 frames[count - 1].instance == level->tldcl))
		count--;
	return count;
}

bool templates_have_changed()
{
	const tinst_level *level = current_instantiation();

	return level != followed_level || (level != nullptr && level->tldcl != followed_instance);
}

void templates_follow()
{
	static vec<const tinst_level *> begun; /* innermost first */
	const tinst_level *level = followed_level = current_instantiation();
	unsigned kept = 0;

	followed_instance = level != nullptr ? level->tldcl : NULL_TREE;
	for (; level != nullptr && kept == 0; level = level->next) {
		if (is_instantiation(level) && (kept = frames_through(level)) == 0)
			begun.safe_push(level);
	}

	const bool outermost = kept == 0;

	while (kept < frames.length() && frames[kept].kind == FRAME_FUNCTION)
		kept++;
	if (kept == frames.length() && begun.is_empty())
		return;
	timevars_hide();
	frames_pop_to(kept);
	if (outermost && !begun.is_empty())
		frames_push({ FRAME_TIMER, nullptr, instantiate_timer, nullptr, NULL_TREE });
	for (bool first = true; !begun.is_empty(); first = false)
		enter_level(begun.pop(), outermost && first);
}

void templates_begin()
{
	instances = new uid_map<instance_subject *>(1024);
	instantiate_timer = ptrec_timer_get("phase", "instantiate");
}
