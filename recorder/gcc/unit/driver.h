/* The gcc command that started this compiler, perhaps by way of a linker and make. */
#ifndef GCC_DRIVER_H
#define GCC_DRIVER_H

#include "recorder/gcc/base/gcc.h"

/* The caller frees both. */
struct driver_process {
	char *identity; /* the same in all of its compilers, and in no others */
	char *command;	/* null if unknown */
};

driver_process driver_find();

#endif
