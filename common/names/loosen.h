/*
 * Rules that drop a part of a name that differs between two builds of the same thing, so that a
 * comparison can match the two. Each returns a label of the same kind, or the label itself if the
 * name has no such part.
 */
#ifndef NAMES_LOOSEN_H
#define NAMES_LOOSEN_H

#include "common/names/label.h"

typedef label_id loosen_rule(label_id label);

loosen_rule loosen_drop_clone;	    /* f.constprop.0.isra.0: f */
loosen_rule loosen_drop_folders;    /* (lambda at /b/x.h:3:9): (lambda at x.h:3:9) */
loosen_rule loosen_drop_numbering;  /* {lambda()#2}, $_1 and x.h:3:9: {lambda()}, $_ and x.h */
loosen_rule loosen_drop_parameters; /* _ZN1n1fEi: n::f, as a front end names it */
loosen_rule loosen_drop_partition;  /* /tmp/cc52FzFM.ltrans0.o: cc*.ltrans.o */
loosen_rule loosen_drop_program;    /* prog.ltrans0: *.ltrans */
loosen_rule loosen_drop_temporary;  /* /tmp/ccA1b2C3.s, a-0f3c9d.o: /tmp/cc*.s, a-*.o */
loosen_rule loosen_drop_namespace;  /* of a timer. PassManager<llvm::Loop>: PassManager<Loop> */
loosen_rule loosen_drop_group;	    /* of a timer */
loosen_rule loosen_drop_file;	    /* of a static function or a header */
loosen_rule loosen_drop_spelling; /* of a header. ../lib/./x.h: lib/x.h, its name in the project */

#endif
