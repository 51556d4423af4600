/* Register allocation by linear scan, and x86-64 assembly. */
#include <err.h>
#include <inttypes.h>

#include "recorder/examples/toy.h"
#include "recorder/ptrec.h"

/* The parameters are kept in the first slots of the frame, so that these registers are free. */
static const char *const registers[TOY_REGISTERS] = { "%rcx", "%rdx", "%rsi", "%rdi" };

static size_t *find_last_uses(const struct function *function)
{
	PTREC_SCOPE("back end", "liveness");
	size_t *last_use = toy_allocate(function->length, sizeof(*last_use));

	for (size_t i = 0; i < function->length; i++)
		if (is_binary(&function->code[i]))
			last_use[function->code[i].left] = last_use[function->code[i].right] = i;
	last_use[function->result] = function->length;
	return last_use;
}

void allocate_registers(struct function *function)
{
	PTREC_SCOPE("back end", "allocate registers");
	size_t *last_use = find_last_uses(function);
	size_t busy_until[TOY_REGISTERS] = { 0 };

	function->slots = TOY_MAX_PARAMETERS;
	for (size_t i = 0; i < function->length; i++) {
		size_t place = 0;

		if (function->code[i].operation == TOY_DEAD)
			continue;
		while (place < TOY_REGISTERS && busy_until[place] > i)
			place++;
		if (place < TOY_REGISTERS)
			busy_until[place] = last_use[i];
		else
			place += function->slots++;
		function->code[i].place = place;
	}
	ptrec_count(ptrec_counter_get("spills"), (int64_t)function->slots - TOY_MAX_PARAMETERS);
	toy_free(last_use, function->length, sizeof(*last_use));
}

static void put_operation(FILE *out, const char *before, size_t place, const char *after)
{
	if (place < TOY_REGISTERS)
		fprintf(out, "\t%s%s%s\n", before, registers[place], after);
	else
		fprintf(out, "\t%s%zu(%%rsp)%s\n", before, 8 * (place - TOY_REGISTERS), after);
}

static void put_instruction(FILE *out, const struct instruction *code, const struct instruction *at)
{
	static const char *const mnemonics[] = {
		['+'] = "addq ", ['-'] = "subq ", ['*'] = "imulq ",
		['&'] = "andq ", ['|'] = "orq ",  ['^'] = "xorq ",
	};

	if (at->operation == TOY_CONSTANT) {
		fprintf(out, "\tmovabsq $%" PRId64 ", %%rax\n", at->number);
	} else if (at->operation == TOY_PARAMETER) {
		put_operation(out, "movq ", TOY_REGISTERS + (size_t)at->number, ", %rax");
	} else {
		put_operation(out, "movq ", code[at->left].place, ", %rax");
		put_operation(out, mnemonics[at->operation], code[at->right].place, ", %rax");
	}
	put_operation(out, "movq %rax, ", at->place, "");
}

void emit(struct function *function)
{
	static const char *const parameters[] = { "rdi", "rsi", "rdx", "rcx", "r8", "r9" };

	PTREC_SCOPE("back end", "emit");
	size_t length;
	FILE *out = open_memstream(&function->assembly, &length);

	if (out == NULL)
		err(1, "%s", function->name);
	fprintf(out, "\t.globl %s\n%s:\n", function->name, function->name);
	fprintf(out, "\tsubq $%zu, %%rsp\n", 8 * function->slots);
	for (size_t i = 0; i < TOY_MAX_PARAMETERS; i++)
		fprintf(out, "\tmovq %%%s, %zu(%%rsp)\n", parameters[i], 8 * i);
	for (size_t i = 0; i < function->length; i++)
		if (function->code[i].operation != TOY_DEAD)
			put_instruction(out, function->code, &function->code[i]);
	put_operation(out, "movq ", function->code[function->result].place, ", %rax");
	fprintf(out, "\taddq $%zu, %%rsp\n\tret\n", 8 * function->slots);
	if (fclose(out) != 0)
		err(1, "%s", function->name);
}
