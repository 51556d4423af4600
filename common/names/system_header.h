/* Tells the headers of the system and the compiler from those of a project. */
#ifndef NAMES_SYSTEM_HEADER_H
#define NAMES_SYSTEM_HEADER_H

/*
 * The end of a normalised path that an #include would give, such as "vector" or "sys/types.h".
 * NULL if the path lies in no standard directory of headers.
 */
const char *system_header_name(const char *path);

#endif
