/*
 * Tries the hook on a program once, in another process, before it is trusted there. A verdict is
 * kept by the identity of the program, its libraries and the hook.
 */
#ifndef LLVM_CHECK_H
#define LLVM_CHECK_H

/*
 * Returns the profiler's layout, or PROFILER_UNKNOWN if the check fails. Unless there is a verdict
 * already, `trial` runs in a child, and must end with check_pass. `library` is an address in a
 * further library that the verdict depends on, or NULL.
 */
unsigned check_program(void (*trial)(void), const void *library);

/* In the child: probes the profiler, and installs and probes the mirror. Exits if either fails. */
unsigned check_mirror(void);
_Noreturn void check_pass(unsigned layout);
_Noreturn void check_fail(void);

#endif
