/* One run of a build command, and its steps: the processes that it started. */
#ifndef STEPS_BUILD_H
#define STEPS_BUILD_H

#include "common/base/map.h"
#include "common/base/slice.h"
#include "common/base/strings.h"
#include "common/names/label.h"

#define STEP_NONE UINT32_MAX
/* For a peak or an exit status. */
#define BUILD_UNKNOWN (-1)
/* No time is larger, so that sums of a few cannot overflow. It is about 36 years. */
#define BUILD_MAX_NS (INT64_C(1) << 60)

/* The command of a build that was read from Ninja's log, and not recorded. */
#define BUILD_NINJA_LOG "ninja (from its log)"

/* Files hold these values. */
enum step_kind {
	STEP_OTHER,
	STEP_COMPILE,
	STEP_ASSEMBLE,
	STEP_LINK,
	STEP_ARCHIVE,
	STEP_KIND_COUNT,
};

struct step_files {
	const char *const *paths; /* two steps mean the same file if they give the same text */
	uint32_t count;
};

/* Start from step_unknown. No string is NULL: one that is not known is empty. */
struct step {
	const char *program; /* without its directory: "cc1" */
	const char *target;  /* what it made or read, for people: "src/vm.c" */
	const char *command, *directory;
	struct step_files inputs, outputs;
	label_id unit;	 /* that it compiled, in the build's run; or LABEL_NONE */
	uint32_t parent; /* a lower index, or STEP_NONE */
	enum step_kind kind;
	bool trial;	    /* a compile that only tests the compiler, as those of configure do */
	bool unfinished;    /* still running when last seen; it lasts to the end of the build */
	int64_t start, end; /* nanoseconds from the start of the build */
	struct figures own; /* CPU, user and system time, without its children's */
	int64_t peak;	    /* resident bytes */
	int32_t status;	    /* as the shell gives it */

	/* Set by build_put_step: a LABEL_STEP of the program and the target, "cc1 src/vm.c". */
	label_id name;
	/* Set by build_finish, as is `own.elapsed`: the length of its stretches. */
	int64_t wall_share;
	bool critical; /* on the chain that is inferred to have decided the wall time */
};

/* A time in which a step ran, and did not just wait for its children. */
struct stretch {
	int64_t start, end;
	uint32_t step, lane;
};

/* Files hold these values. */
enum loss_kind {
	LOSS_NOT_RECORDED, /* the compile ran, but its unit is not in the trace */
	LOSS_FAILED,	   /* the compiler ended with an error, or was killed */
	LOSS_KIND_COUNT,
};

struct build_loss {
	enum loss_kind kind;
	const char *unit;   /* the name that it has, or would have had */
	const char *reason; /* and the remedy, if there is one; with no final stop */
};

/* Its strings come from build_text, and are never NULL. */
struct build {
	uint64_t id; /* the same in every copy of one recording; 0 if it has none */
	uint32_t run;
	const char *command, *directory;
	const char *started; /* ISO 8601, UTC */
	const char *commit;  /* of the source tree */
	uint32_t cores;	     /* that it could use; 0 if unknown */
	bool unfinished;     /* the command was still running */
	int32_t status;
	struct figures whole; /* wall time as `elapsed`, and the CPU time of all its processes */
	int64_t peak;	      /* the highest sum of resident bytes at one time */

	struct step *steps;
	uint32_t step_count;
	struct build_loss *losses;
	uint32_t loss_count;

	/* Set by build_finish. */
	struct figures rest; /* what no step holds; `elapsed` is the time in which none ran */
	struct stretch
		*stretches;    /* ordered by lane, then by time; those of a lane never overlap */
	uint32_t *lane_starts; /* lane_count + 1 indexes into `stretches` */
	uint32_t stretch_count, lane_count;

	struct build_storage *storage;
};

/* With nothing known, and no steps. */
struct build *build_new(void);
void build_free(struct build *build);
/* A copy that lasts as long as the build. Equal texts give the same pointer. */
const char *build_text(struct build *build, struct slice text);

struct step step_unknown(void);
/* Copies the step and its strings. An `index` of step_count adds it; a lower one replaces. */
void build_put_step(struct build *build, uint32_t index, const struct step *step);
void build_add_loss(struct build *build, const struct build_loss *loss);
/* Works out the rest, once all steps are in. The wall time grows to hold every step. */
void build_finish(struct build *build);

bool build_is_from_log(const struct build *build);
/* After build_finish: a step of this name, a critical one if there is any; or NULL. */
const struct step *build_find_step(const struct build *build, label_id name);
/* "other", "compile", "assemble", "link" or "archive". */
const char *step_kind_name(enum step_kind kind);

#endif
