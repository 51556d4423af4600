#include "recorder/gcc/base/timevars.h"

#include <options.h>
#include <sys/times.h>

#include "recorder/gcc/base/warning.h"
#include "recorder/guest/imports.h"

namespace
{

using timevar_node = timer::timevar_stack_def;

/* One of the two timevars that run beside GCC's stack, not on it. */
struct side_timevar {
	timevar_id_t id;
	bool running;
	const timevar_node *started_on;
};

} // namespace

static const unsigned MAX_SHOWN = 3; /* the top of the stack, and the two beside it */

static bool records_all, is_following, is_collecting;
static bool is_users;  /* the command line asked for a report, so GCC needs the real time */
static bool is_marked; /* the last reading of the clock was also a ptrec_mark */
static bool has_evaluated;
static void (*follow_position)();
static ptrec_timer timevar_timers[TIMEVAR_LAST], collection_timer;

static const timevar_node *top_node;
static timevar_id_t top_id;
/* In the order of their starts. */
static side_timevar sides[] = { { TV_OVERLOAD, false, nullptr },
				{ TV_NAME_LOOKUP, false, nullptr } };

static timevar_id_t shown[MAX_SHOWN];
static unsigned shown_count;

static ptrec_timer timer_of_timevar(timevar_id_t id)
{
	if (timevar_timers[id] == 0) {
		const char *name = g_timer->m_timevars[id].name;

		/* A bar marks those that run beside the stack. */
		timevar_timers[id] = ptrec_timer_get("gcc", name + (name[0] == '|'));
	}
	return timevar_timers[id];
}

static void hide_from(unsigned first)
{
	while (shown_count > first)
		ptrec_stop_at_mark(timevar_timers[shown[--shown_count]]);
}

static bool is_recorded(timevar_id_t id)
{
	return records_all ? id != TV_NONE : id == TV_CONSTEXPR;
}

/*
 * GCC charges time only to the top of its stack, so only the top is shown, and each timer's total
 * is the figure in GCC's report. `started` counts a call; the others are resumed.
 */
static void show(timevar_id_t started)
{
	timevar_id_t wanted[MAX_SHOWN];
	unsigned count = 0, same = 0;

	for (const side_timevar &side : sides) {
		if (side.running && side.started_on != top_node)
			wanted[count++] = side.id;
	}
	if (is_recorded(top_id))
		wanted[count++] = top_id;
	for (const side_timevar &side : sides) {
		if (side.running && side.started_on == top_node)
			wanted[count++] = side.id;
	}
	while (same < count && same < shown_count && shown[same] == wanted[same] &&
	       wanted[same] != started)
		same++;
	hide_from(same);
	for (; shown_count < count; shown_count++) {
		const timevar_id_t id = shown[shown_count] = wanted[shown_count];

		if (id == started)
			ptrec_start_at_mark(timer_of_timevar(id));
		else
			ptrec_resume_at_mark(timer_of_timevar(id));
	}
}

static timevar_id_t id_of(const timevar_node *node)
{
	return node != nullptr ? static_cast<timevar_id_t>(node->timevar - g_timer->m_timevars)
			       : TV_NONE;
}

/* Returns the timevar that has been pushed since the last call, if any. */
static timevar_id_t read_stack()
{
	const timevar_node *node = g_timer->m_stack;

	/*
	 * The collector has a timer of its own. The plugin's events are too short to be worth one,
	 * unless GCC reads a real clock around each.
	 */
	while (id_of(node) == TV_GC || (id_of(node) == TV_PLUGIN_RUN && !(is_users && records_all)))
		node = node->next;

	const bool pushed = node != nullptr && node != top_node && node->next == top_node;

	top_node = node;
	top_id = id_of(node);
	return pushed ? top_id : TV_NONE;
}

bool timevars_in_enum()
{
	const timevar_node *node = is_following ? g_timer->m_stack : nullptr;

	while (node != nullptr && node->timevar != &g_timer->m_timevars[TV_PARSE_ENUM])
		node = node->next;
	return node != nullptr;
}

static void mark()
{
	if (!is_marked)
		read_stack();
	ptrec_mark();
	is_marked = true;
}

void timevars_hide()
{
	if (is_following && !is_marked)
		mark();
	hide_from(0);
}

/*
 * GCC reads the clock before it changes its stack. So if the last reading was marked, the time
 * since then goes to what is on the stack now. If not, a change takes effect from now.
 */
static void catch_up()
{
	follow_position();
	if (is_marked)
		show(read_stack());
}

/*
 * Without a mark at each reading, the microsecond before a change goes to the wrong side of it.
 * But a constant evaluation can run for seconds between two readings.
 */
static bool needs_mark()
{
	timer::timevar_def *evaluation = &g_timer->m_timevars[TV_CONSTEXPR];
	const timevar_node *top = g_timer->m_stack;

	if (records_all)
		return true;
	/* GCC sets this flag as it pushes the timevar, before it reads the clock. */
	if (evaluation->used) {
		evaluation->used = false;
		has_evaluated = true;
		return true;
	}
	return top != nullptr && (top->timevar == evaluation ||
				  (top->next != nullptr && top->next->timevar == evaluation));
}

/* A timevar beside the stack changes before the clock is read. */
static void read_sides()
{
	for (side_timevar &side : sides) {
		if (side.running == g_timer->m_timevars[side.id].standalone)
			continue;
		side.running = !side.running;
		side.started_on = top_node;

		const timevar_id_t started = side.running ? side.id : TV_NONE;

		if (side.running && &side == &sides[0])
			std::swap(sides[0], sides[1]);
		show(started);
		return;
	}
}

static void on_clock_read()
{
	if (!is_following || is_collecting)
		return;
	catch_up();
	if (needs_mark())
		mark();
	else
		is_marked = false;
	if (records_all)
		read_sides();
}

/* ---- The clock: times() up to GCC 14, then clock_gettime() ---- */

static clock_t answer_times(tms *now)
{
	on_clock_read();
	if (is_users)
		return times(now);
	*now = {};
	return 0;
}

static int answer_clock_gettime(clockid_t clock, timespec *now)
{
	if (clock != CLOCK_MONOTONIC || !is_following)
		return clock_gettime(clock, now);
	on_clock_read();
	if (is_users)
		return clock_gettime(clock, now);
	*now = {};
	return 0;
}

static bool replace_clock()
{
	return imports_rebind(&g_timer, "times", reinterpret_cast<void *>(answer_times)) ||
	       imports_rebind(&g_timer, "clock_gettime",
			      reinterpret_cast<void *>(answer_clock_gettime));
}

/* GCC is about to end `pushed` and `started`, and checks that they are running. */
static void start_following(timevar_id_t pushed, timevar_id_t started)
{
	if (is_following)
		return;
	if (!replace_clock()) {
		warning_print("this GCC reads no clock that the plugin knows, so its templates and "
			      "timers are not recorded");
		return;
	}
	is_users = g_timer != nullptr;
	if (!is_users) {
		timevar_init();
		/* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): timevar_init() sets it */
		g_timer->push(pushed);
		g_timer->start(started);
	}
	mark();
	is_following = true;
}

/* Also keeps GCC from printing a report that nobody asked for. */
void timevars_end()
{
	if (!is_following)
		return;
	catch_up();
	mark();
	timevars_hide();
	is_following = false;
	if (has_evaluated)
		g_timer->m_timevars[TV_CONSTEXPR].used = true;
	if (!is_users)
		g_timer = nullptr;
}

/* Not sooner: the lexer would read the clock twice for every token. */
void timevars_begin_parser()
{
	start_following(TV_CPP, TV_PHASE_PARSING);
}

void timevars_end_parser()
{
	if (!records_all)
		timevars_end();
}

timevars_event::timevars_event()
{
	if (is_following) {
		catch_up();
		mark();
		timevars_hide();
	} else {
		ptrec_mark();
	}
}

timevars_event::~timevars_event()
{
	if (is_following && !is_collecting)
		show(TV_NONE);
}

static void on_collection_start(void *, void *)
{
	const timevars_event event;

	is_collecting = true;
	ptrec_start_at_mark(collection_timer);
}

static void on_collection_end(void *, void *)
{
	ptrec_stop(collection_timer);
	is_collecting = false;
	if (is_following)
		show(TV_NONE);
}

static void on_finish(void *, void *)
{
	timevars_end();
}

void timevars_begin(const char *plugin, bool detail, void (*follow)())
{
	records_all = detail;
	follow_position = follow;
	collection_timer = ptrec_timer_get("phase", "garbage collection");
	register_callback(plugin, PLUGIN_GGC_START, on_collection_start, nullptr);
	register_callback(plugin, PLUGIN_GGC_END, on_collection_end, nullptr);
	register_callback(plugin, PLUGIN_FINISH, on_finish, nullptr);
	if (detail)
		start_following(TV_PLUGIN_RUN, TV_PHASE_SETUP);
}
