/*
 * toycc: a small compiler that times itself with libptrec. It turns functions such as
 *
 *	square_sum(a, b) { s = a + b; return s * s; }
 *
 * into x86-64 assembly. Values are 64-bit integers, the operators are + - * & | ^ with C's
 * precedence, and a function has up to six parameters. main.c shows units, threads and functions;
 * the passes show each way to hold a timer, and counters.
 */
#ifndef EXAMPLES_TOY_H
#define EXAMPLES_TOY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define TOY_NAME_SIZE 64
#define TOY_MAX_PARAMETERS 6
#define TOY_REGISTERS 4

/* A binary operator stands for itself. */
enum {
	TOY_CONSTANT = 'c',
	TOY_PARAMETER = 'p',
	TOY_DEAD = 'd',
};

/* Each instruction makes one value, which is known by the instruction's index. */
struct instruction {
	int operation;
	size_t left, right;
	int64_t number; /* a constant, or which parameter */
	size_t place;	/* a register; from TOY_REGISTERS on, a slot of the stack */
};

struct function {
	struct function *next;
	char name[TOY_NAME_SIZE];
	size_t number; /* in its file, from 1 */
	struct instruction *code;
	size_t length, capacity, result, slots;
	char *assembly;
};

static inline bool is_binary(const struct instruction *instruction)
{
	return instruction->operation != TOY_CONSTANT && instruction->operation != TOY_PARAMETER &&
	       instruction->operation != TOY_DEAD;
}

/* Zeroed. Tells the recorder, and exits if there is no memory. */
void *toy_allocate(size_t count, size_t size);
void toy_free(void *memory, size_t count, size_t size);

/* Exits on an error. */
struct function *parse_file(const char *path);
void optimise_prepare(void);
void optimise(struct function *function);
void allocate_registers(struct function *function);
void emit(struct function *function);

#endif
