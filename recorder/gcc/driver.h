/* The gcc command that started this compiler, perhaps by way of a linker and make. */
#ifndef PLUGIN_DRIVER_H
#define PLUGIN_DRIVER_H

#include "recorder/gcc/gcc.h"

/* The caller frees both. */
struct driver {
	char *identity; /* the same in all of its compilers, and in no others */
	char *command;	/* null if unknown */
};

driver driver_find();

#endif
