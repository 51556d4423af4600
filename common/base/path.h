#ifndef BASE_PATH_H
#define BASE_PATH_H

/*
 * `path` without ".", "name/.." and doubled slashes, for the caller to free. It goes by the text
 * alone, as the path may be from another machine.
 */
char *path_normalise(const char *path);

#define PATH_NORMALISE_ROOM 3

/* The same, into strlen(path) + PATH_NORMALISE_ROOM bytes. */
void path_normalise_into(char *result, const char *path);

#endif
