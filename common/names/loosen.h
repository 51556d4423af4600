/*
 * Looser spellings of a label, without some part that differs between builds of the same thing.
 * Each returns a label of the same kind: the label itself if it has no such part.
 */
#ifndef NAMES_LOOSEN_H
#define NAMES_LOOSEN_H

#include "common/names/label.h"

typedef label_id spelling(label_id label);

spelling spelling_without_clone;      /* f.constprop.0.isra.0: f */
spelling spelling_without_folders;    /* (lambda at /b/x.h:3:9): (lambda at x.h:3:9) */
spelling spelling_without_numbering;  /* {lambda()#2}, $_1 and x.h:3:9: {lambda()}, $_ and x.h */
spelling spelling_without_parameters; /* _ZN1n1fEi: n::f, as a front end names it */
spelling spelling_without_partition;  /* /tmp/cc52FzFM.ltrans0.o: cc*.ltrans.o */
spelling spelling_without_program;    /* prog.ltrans0: *.ltrans */
spelling spelling_without_namespace;  /* of a timer. PassManager<llvm::Loop>: PassManager<Loop> */
spelling spelling_without_group;      /* of a timer */

#endif
