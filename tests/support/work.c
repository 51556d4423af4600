#include "tests/support/work.h"

#include <err.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "recorder/base/clocks.h"

static double ns_per_step, ns_per_read;
static int zeros;

int64_t work_cpu_ns(void)
{
	return clocks_read(CLOCK_THREAD_CPUTIME_ID);
}

static void compute(int64_t steps)
{
	uint64_t value = 1;

	for (int64_t i = 0; i < steps; i++) {
		value = value * value + 3;
		__asm__ volatile("" : "+r"(value));
	}
}

/* Not read(): AddressSanitizer would check the buffer after each call, which is user time. */
static void read_zeros(int64_t times)
{
	static char buffer[1 << 20];

	for (int64_t i = 0; i < times; i++)
		if (syscall(SYS_read, zeros, buffer, sizeof(buffer)) <= 0)
			err(2, "/dev/zero");
}

static double cost_of(void (*run)(int64_t), int64_t times)
{
	run(1);

	const int64_t start = work_cpu_ns();

	run(times);
	return (double)(work_cpu_ns() - start) / (double)times;
}

void work_calibrate(void)
{
	if (zeros != 0)
		return;
	zeros = open("/dev/zero", O_RDONLY | O_CLOEXEC);
	ns_per_step = cost_of(compute, 2000000);
	ns_per_read = cost_of(read_zeros, 50);
}

void work_compute(int64_t ns)
{
	work_calibrate();
	compute((int64_t)((double)ns / ns_per_step));
}

void work_read(int64_t ns)
{
	work_calibrate();
	read_zeros((int64_t)((double)ns / ns_per_read) + 1);
}

void work_sleep(int64_t ns)
{
	struct timespec left = { ns / NS_PER_SECOND, ns % NS_PER_SECOND };

	while (nanosleep(&left, &left) != 0)
		continue;
}
