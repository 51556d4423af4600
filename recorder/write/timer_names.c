#include "recorder/write/timer_names.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/base/lock.h"
#include "recorder/base/loss.h"
#include "recorder/write/stream.h"

#define SHELF_SIZE 2048

/* By id. Shelves never move, so a thread can read one while another adds to it. */
static struct timer_name **shelves[LIVE_MAX_TIMERS / SHELF_SIZE];
static _Atomic uint32_t timer_count;
static struct timer_name **buckets;
static uint32_t bucket_count;

const struct timer_name *names_timer(uint32_t id)
{
	return shelves[id / SHELF_SIZE][id % SHELF_SIZE];
}

uint32_t names_count(void)
{
	return atomic_load_explicit(&timer_count, memory_order_acquire);
}

bool names_has(enum pt_kind kind, uint32_t id)
{
	return id - 1 < names_count() && names_timer(id)->kind == kind;
}

size_t names_measure(const char **name)
{
	if (*name == NULL) {
		loss_count(LOSS_NULL_NAME, 1);
		*name = "[no name]";
	}

	const size_t length = strnlen(*name, PTREC_MAX_NAME + 1);

	if (length <= PTREC_MAX_NAME)
		return length;
	loss_count(LOSS_LONG_NAME, 1);
	return PTREC_MAX_NAME;
}

uint64_t names_hash(const char *text, size_t length, uint64_t seed)
{
	const uint64_t multiplier = UINT64_C(0x9e3779b97f4a7c15);
	uint64_t word, last = length;

	for (; length >= sizeof(word); text += sizeof(word), length -= sizeof(word)) {
		memcpy(&word, text, sizeof(word));
		seed = (seed ^ word) * multiplier;
		seed ^= seed >> 29;
	}
	while (length > 0)
		last = last << 8 | (unsigned char)text[--length];
	return (seed ^ last) * multiplier >> 32;
}

void names_set_title(char title[TITLE_SIZE], const char *name, size_t length)
{
	if (length >= TITLE_SIZE)
		length = TITLE_SIZE - 1;
	memcpy(title, name, length);
	title[length] = '\0';
}

const char *names_cut(const char *name, size_t length)
{
	static char cut[PTREC_MAX_NAME + 1];

	if (name[length] == '\0')
		return name;
	return memcpy(cut, name, PTREC_MAX_NAME);
}

/* With all the names that wait in the side file, which has no room for this one. */
static void write_at_once(uint32_t label, const char *group, const char *name, size_t length)
{
	struct pt_names names = { .buffer = output_begin() };

	pt_names_put(&names, live_kind(label), label & LIVE_ID_MASK, group,
		     names_cut(name, length));
	pt_names_end(&names);
	output_commit(NULL);
}

void names_announce(uint32_t label, const char *group, const char *name, size_t length)
{
	struct live_header *header = the_recording.header;
	const size_t group_size = strlen(group) + 1;
	const size_t size = sizeof(label) + group_size + length + 1;

	if (size > LIVE_NAMES_SIZE - header->names_length) {
		write_at_once(label, group, name, length);
		return;
	}

	char *at = header->names + header->names_length;

	at = mempcpy(at, &label, sizeof(label));
	at = mempcpy(at, group, group_size);
	*(char *)mempcpy(at, name, length) = '\0';
	PUBLISH(header->names_length, header->names_length + (uint32_t)size);
}

static void announce_timer(const struct timer_name *timer)
{
	names_announce(live_label(timer->kind, timer->id), timer->group, timer->name,
		       strlen(timer->name));
}

void names_announce_timers(void)
{
	for (uint32_t id = 1; id <= names_count(); id++)
		announce_timer(names_timer(id));
}

/* A name as it is asked for: not yet cut or terminated. */
struct key {
	enum pt_kind kind;
	const char *group, *name;
	size_t group_length, name_length;
};

static struct timer_name **bucket_of(const struct key *key)
{
	const uint64_t seed = names_hash(key->group, key->group_length, 0);

	return &buckets[names_hash(key->name, key->name_length, seed) & (bucket_count - 1)];
}

static void link_timer(struct timer_name *timer)
{
	const struct key key = { timer->kind, timer->group, timer->name, strlen(timer->group),
				 strlen(timer->name) };
	struct timer_name **bucket = bucket_of(&key);

	timer->next_in_bucket = *bucket;
	*bucket = timer;
}

static bool make_room(uint32_t id)
{
	struct timer_name ***shelf = &shelves[id / SHELF_SIZE];

	if (*shelf == NULL && (*shelf = calloc(SHELF_SIZE, sizeof(**shelf))) == NULL)
		return false;
	if (id <= bucket_count)
		return true;

	const uint32_t count = bucket_count > 0 ? bucket_count * 4 : 1024;
	struct timer_name **grown = calloc(count, sizeof(*grown));

	if (grown == NULL)
		return false;
	free(buckets);
	buckets = grown;
	bucket_count = count;
	for (uint32_t old = 1; old < id; old++)
		link_timer(shelves[old / SHELF_SIZE][old % SHELF_SIZE]);
	return true;
}

static uint32_t add(const struct key *key)
{
	const uint32_t id = names_count() + 1;

	if (id == LIVE_MAX_TIMERS) {
		loss_count(LOSS_TOO_MANY_NAMES, 1);
		return 0;
	}

	struct timer_name *timer =
		make_room(id) ? calloc(1, sizeof(*timer) + key->group_length + key->name_length + 2)
			      : NULL;

	if (timer == NULL) {
		loss_count(LOSS_NO_MEMORY, 1);
		return 0;
	}
	timer->kind = key->kind;
	timer->id = id;
	memcpy(timer->group, key->group, key->group_length);
	timer->name = memcpy(timer->group + key->group_length + 1, key->name, key->name_length);
	link_timer(timer);
	shelves[id / SHELF_SIZE][id % SHELF_SIZE] = timer;
	atomic_store_explicit(&timer_count, id, memory_order_release);
	if (the_recording.on)
		announce_timer(timer);
	return id;
}

static bool spells(const char *kept, const char *text, size_t length)
{
	return strncmp(kept, text, length) == 0 && kept[length] == '\0';
}

static uint32_t intern(enum pt_kind kind, const char *group, const char *name)
{
	struct key key = { .kind = kind, .group = group != NULL ? group : "", .name = name };

	if (!lock_take())
		return 0;
	key.group_length = names_measure(&key.group);
	key.name_length = names_measure(&key.name);

	const struct timer_name *timer = bucket_count > 0 ? *bucket_of(&key) : NULL;

	while (timer != NULL &&
	       !(timer->kind == kind && spells(timer->name, key.name, key.name_length) &&
		 spells(timer->group, key.group, key.group_length)))
		timer = timer->next_in_bucket;

	const uint32_t id = timer != NULL ? timer->id : add(&key);

	lock_release();
	return id;
}

ptrec_timer ptrec_timer_get(const char *group, const char *name)
{
	return intern(PT_TIMER, group, name);
}

void ptrec_timer_table(const char *group, const char *const *names, size_t count,
		       ptrec_timer *timers)
{
	for (size_t i = 0; timers != NULL && i < count; i++)
		timers[i] = intern(PT_TIMER, group, names != NULL ? names[i] : NULL);
}

ptrec_counter ptrec_counter_get(const char *name)
{
	return intern(PT_COUNTER, NULL, name);
}
