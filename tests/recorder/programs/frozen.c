/*
 * A program written against release 1.0 of ptrec.h, with every call, macro and constant. It must
 * build and behave as it does for ever, as C99 and as C++11, with and without PTREC_DISABLE.
 * Do not edit it: give new calls a program of their own.
 */
#include <ptrec.h>

/* Compiled programs hold these values. */
typedef char constants_are_kept[PTREC_OPEN_APPEND == 1 && PTREC_OPEN_EXCLUSIVE == 2 &&
						PTREC_KIND_FUNCTION == 0 &&
						PTREC_KIND_HEADER == 1 &&
						PTREC_KIND_TEMPLATE == 2 && PTREC_IN_PROCESS == 0 &&
						PTREC_IN_UNIT == 1 && PTREC_IN_FUNCTION == 2 &&
						PTREC_PRINT_TREE == 1 && PTREC_PRINT_FLAT == 2 &&
						PTREC_PRINT_GROUPS == 4 && PTREC_PRINT_RESET == 8 &&
						PTREC_MAX_DEPTH >= 16000 && PTREC_MAX_NAME >= 65536
					? 1
					: -1];
typedef char layouts_are_kept[sizeof(ptrec_timer) == 4 && sizeof(ptrec_counter) == 4 &&
					      sizeof(struct ptrec_reading) == 72 &&
					      offsetof(struct ptrec_reading, total) == 8 &&
					      offsetof(struct ptrec_figures, user_ns) == 8 &&
					      offsetof(struct ptrec_figures, system_ns) == 16
				      ? 1
				      : -1];

static void use_timers(void)
{
	static const char *const names[] = { "first", "second" };
	const struct ptrec_figures given = { 3000, 2000, 1000, 64 };
	const unsigned depth = ptrec_depth();
	ptrec_timer timers[2] = { 0, 0 };

	ptrec_timer_table("table", names, 2, timers);
	ptrec_start(timers[0]);
	ptrec_switch(timers[0], timers[1]);
	ptrec_stop(timers[1]);
	ptrec_start(timers[0]);
	ptrec_unwind(depth);
	ptrec_add(ptrec_timer_get(NULL, "given"), given);
	{
		PTREC_SCOPE("scopes", "always");
		PTREC_SCOPE_IF(depth == 99, "scopes", "never");
		PTREC_SCOPE_TIMER(timers[1]);
		ptrec_count(ptrec_counter_get("size"), 7);
		ptrec_memory(36);
	}
}

static void use_subjects(void)
{
	ptrec_subject *subject = ptrec_subject_new(PTREC_KIND_FUNCTION, "unknown");

	ptrec_header_begin("a.h");
	ptrec_template_begin("box<int>");
	ptrec_template_end();
	ptrec_header_end();
	ptrec_function_begin("plain");
	ptrec_function_end();
	ptrec_function_begin_numbered("numbered", 40);
	ptrec_function_end();
	ptrec_subject_enter(subject);
	ptrec_subject_leave(subject);
	ptrec_subject_resume(subject);
	ptrec_subject_leave(subject);
	ptrec_subject_rename(subject, "renamed");
	ptrec_subject_free(subject);

	PTREC_FUNCTION("marked");
	use_timers();
}

#ifdef __cplusplus
static void use_classes()
{
	const ptrec::Unit unit("classes.cc");
	const ptrec::Header header("b.h");
	const ptrec::Template instance("box<long>", true);
	const ptrec::Function function("thrower");

	try {
		ptrec::Scope scope(ptrec_timer_get("classes", "before"));

		scope.switch_to(ptrec_timer_get("classes", "after"));

		const ptrec::Scope named("classes", "named"), disabled("classes", "never", false);
		PTREC_SCOPE("classes", "thrown through");
		throw 1;
	} catch (int) {
	}
}
#endif

int main(void)
{
	const ptrec_timer given = ptrec_timer_get(NULL, "given");
	int failed = ptrec_set("memory", "host") | ptrec_open(NULL);

	failed |= ptrec_open_with(ptrec_path(), PTREC_OPEN_APPEND | PTREC_OPEN_EXCLUSIVE);
	ptrec_meta("compiler", "frozen");
	ptrec_unit_begin("provisional");
	ptrec_unit_rename("frozen.c");
	ptrec_unit_meta("flags", "-O1");
	use_subjects();

	const struct ptrec_reading reading = ptrec_read(given, PTREC_IN_UNIT);

	printf("on %d, calls %d, elapsed %d, memory %d\n", ptrec_is_on(), (int)reading.calls,
	       (int)reading.total.elapsed_ns, (int)reading.self.memory_bytes);
	ptrec_unit_end();
	failed |= ptrec_print(stderr, PTREC_IN_PROCESS, PTREC_PRINT_TREE);
	failed |= ptrec_print_group(stderr, "table", PTREC_PRINT_RESET);
	ptrec_clear(given);
	ptrec_clear_group("scopes");
	ptrec_clear_all();
#ifdef __cplusplus
	use_classes();
#endif
	return failed | ptrec_close();
}
