/* The readers that import_json chooses between, by the keys of a top-level object. */
#ifndef IMPORT_JSON_FORMATS_H
#define IMPORT_JSON_FORMATS_H

#include "common/import/json.h"
#include "common/model/source.h"

/*
 * Called just after the first key that is the reader's own, to read that key's value and the rest
 * of the object. It adds what it found even if the tokenizer fails: import_json reports that. If it
 * finds no timings it leaves the source untouched. Objects may follow each other in one file.
 */
typedef void json_reader(struct source *source, struct json *json, struct json_text key);

json_reader chrome_read_object;

/* For trace events with no object around them. The array is the next value. */
void chrome_read_array(struct source *source, struct json *json);

#endif
