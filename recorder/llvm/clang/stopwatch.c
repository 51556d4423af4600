#include "recorder/llvm/clang/stopwatch.h"

#include "common/base/monotonic.h"

static int64_t last_cpu_ns, last_read_ns;

static int64_t read_cpu(int64_t now_ns)
{
	struct timespec cpu = { 0 };

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
	last_read_ns = now_ns;
	return last_cpu_ns = cpu.tv_sec * INT64_C(1000000000) + cpu.tv_nsec;
}

void stopwatch_start(struct stopwatch *watch)
{
	watch->started_ns = monotonic_ns();
	if (watch->started_ns - last_read_ns > STOPWATCH_COSTLY_NS)
		read_cpu(watch->started_ns);
	watch->cpu_ns = last_cpu_ns + (watch->started_ns - last_read_ns);
}

bool stopwatch_is_costly(struct stopwatch *watch)
{
	const int64_t now_ns = monotonic_ns();

	if (watch->started_ns == 0 || now_ns - watch->started_ns < STOPWATCH_COSTLY_NS)
		return false;

	const int64_t used_ns = read_cpu(now_ns) - watch->cpu_ns;

	/* So that the CPU time is not read again before it could be enough. */
	watch->started_ns = now_ns - (used_ns > 0 ? used_ns : 0);
	return used_ns >= STOPWATCH_COSTLY_NS;
}
