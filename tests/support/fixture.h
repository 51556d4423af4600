/*
 * Traces with fixed figures, written as text. What is returned lasts until the test ends.
 *
 *	unit a.c run=0 wall=12 compiler=GCC	other keys are metadata
 *	  e=1					figures with no name are the root's
 *	  parse e=10 u=8 s=1			own (not inclusive) milliseconds; fractions are fine
 *	    fn:main e=5 u=5 s=0 calls=2 #size=40	also header:NAME and template:NAME
 *	    decl:table e=2 at=a.c:9		a location; static=a.c:9 takes effect once saved
 *	    template:f<int> inline=0 for=a.h:3	an implicit function, and who asked for it
 *	  backend/ira e=3 mem=4096		GROUP/NAME; mem is in bytes
 *	  ~lookup e=4				an aside
 *
 *	build run=0 wall=90 u=70 s=5 peak=4096 status=0 cores=2 commit=3fa1c2e id=7
 *	  make from=0 to=90 u=1 s=1		a step: its program, then its target if it has one
 *	    cc1 a.c from=2 to=60 u=50 s=2 peak=4096 status=0 kind=compile unit=a.c in=a.c out=a.s
 *	  !lost b.c reason=why			also !failed; in= and out= may be repeated
 *
 * Two spaces make a level. A name runs to the first word that holds a '='. Calls are 1 unless
 * given (calls=- is unknown), and any other figure that is left out is unknown.
 */
#ifndef SUPPORT_FIXTURE_H
#define SUPPORT_FIXTURE_H

#include "common/query/query.h"

#define MS INT64_C(1000000)

struct trace *fixture_trace(const char *text);
/* Both save it in the scratch folder, and return the path. */
const char *fixture_file(const char *name, const char *text);
const char *must_save(const char *name, struct trace *trace);
/* Loads a file or folder, or fails the test. */
struct trace *must_load(const char *path);

const struct rows *must_query(struct trace *trace, const struct query *query);
/* Short for a query by one kind, with no scope and no nesting. */
const struct rows *rows_by(struct trace *trace, enum label_kind by);
/*
 * The row with this name or symbol, or NULL. In nested rows `name` is a path, such as
 * "backend > ira". An aside's begins with '~'.
 */
const struct row *find_row(const struct rows *rows, const char *name);
/* The same, but fails the test, listing the rows, if there is none. */
const struct row *must_find_row(const struct rows *rows, const char *name);
/* Fails the test unless the self times of the ordinary rows add up to the total in every clock. */
void assert_rows_add_up(const struct rows *rows);
/* All of them, a line each. */
const char *warnings_of(const struct trace *trace);

#endif
