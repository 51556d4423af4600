/* A pass manager: timers from a static table, and one clock reading between two passes. */
#include "recorder/examples/toy.h"
#include "recorder/ptrec.h"

enum {
	FOLD,
	SHARE,
	SWEEP,
	PASS_COUNT
};

static const char *const pass_names[PASS_COUNT] = { "fold constants", "share values",
						    "remove dead code" };
static ptrec_timer pass_timers[PASS_COUNT];
static ptrec_counter changes;

static uint64_t evaluate(int operation, uint64_t left, uint64_t right)
{
	switch (operation) {
	case '+':
		return left + right;
	case '-':
		return left - right;
	case '*':
		return left * right;
	case '&':
		return left & right;
	case '|':
		return left | right;
	default:
		return left ^ right;
	}
}

static void fold_constants(struct function *function)
{
	struct instruction *code = function->code;

	for (struct instruction *at = code; at < code + function->length; at++) {
		if (!is_binary(at) || code[at->left].operation != TOY_CONSTANT ||
		    code[at->right].operation != TOY_CONSTANT)
			continue;

		const uint64_t value = evaluate(at->operation, (uint64_t)code[at->left].number,
						(uint64_t)code[at->right].number);

		*at = (struct instruction){ .operation = TOY_CONSTANT, .number = (int64_t)value };
		ptrec_count(changes, 1);
	}
}

static bool are_alike(const struct instruction *a, const struct instruction *b)
{
	return a->operation == b->operation && a->left == b->left && a->right == b->right &&
	       a->number == b->number;
}

/* It compares every pair, which ptview's plot of time against size shows as an exponent of 2. */
static void share_values(struct function *function)
{
	size_t *first_alike = toy_allocate(function->length, sizeof(*first_alike));

	for (size_t i = 0; i < function->length; i++) {
		struct instruction *at = &function->code[i];

		if (is_binary(at)) {
			at->left = first_alike[at->left];
			at->right = first_alike[at->right];
		}
		while (!are_alike(&function->code[first_alike[i]], at))
			first_alike[i]++;
		ptrec_count(changes, first_alike[i] != i);
	}
	function->result = first_alike[function->result];
	toy_free(first_alike, function->length, sizeof(*first_alike));
}

static void remove_dead_code(struct function *function)
{
	bool *used = toy_allocate(function->length, sizeof(*used));

	used[function->result] = true;
	for (size_t i = function->length; i-- > 0;) {
		struct instruction *at = &function->code[i];

		if (!used[i]) {
			at->operation = TOY_DEAD;
			ptrec_count(changes, 1);
		} else if (is_binary(at)) {
			used[at->left] = used[at->right] = true;
		}
	}
	toy_free(used, function->length, sizeof(*used));
}

void optimise_prepare(void)
{
	ptrec_timer_table("optimiser", pass_names, PASS_COUNT, pass_timers);
	changes = ptrec_counter_get("changes");
}

void optimise(struct function *function)
{
	static void (*const passes[PASS_COUNT])(struct function *) = {
		[FOLD] = fold_constants,
		[SHARE] = share_values,
		[SWEEP] = remove_dead_code,
	};
	ptrec_timer running = 0;

	PTREC_SCOPE("optimiser", "optimise");
	for (int pass = 0; pass < PASS_COUNT; pass++) {
		ptrec_switch(running, pass_timers[pass]);
		running = pass_timers[pass];
		passes[pass](function);
	}
	ptrec_stop(running);
}
