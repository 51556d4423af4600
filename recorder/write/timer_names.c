#include "recorder/write/timer_names.h"

#include <stdlib.h>
#include <string.h>

#include "recorder/base/host_string.h"
#include "recorder/base/lock.h"
#include "recorder/base/loss.h"
#include "recorder/write/pending_names.h"

#define SHELF_SIZE 2048

/* By id. Shelves never move, so a thread can read one while another adds to it. */
static struct timer_name **shelves[LIVE_MAX_TIMERS / SHELF_SIZE];
static _Atomic uint32_t timer_count;
static struct timer_name **buckets;
static uint32_t bucket_count;

const struct timer_name *timer_names_get(uint32_t id)
{
	return shelves[id / SHELF_SIZE][id % SHELF_SIZE];
}

static uint32_t count_timers(void)
{
	return atomic_load_explicit(&timer_count, memory_order_acquire);
}

bool timer_names_has(enum pt_kind kind, uint32_t id)
{
	return id - 1 < count_timers() && timer_names_get(id)->kind == kind;
}

static void announce_timer(const struct timer_name *timer)
{
	pending_names_add(live_label(timer->kind, timer->id), timer->group, timer->name,
			  strlen(timer->name));
}

void timer_names_announce(void)
{
	for (uint32_t id = 1; id <= count_timers(); id++)
		announce_timer(timer_names_get(id));
}

/* A name as the host gave it. The strings may go on past their lengths. */
struct timer_key {
	enum pt_kind kind;
	const char *group, *name;
	size_t group_length, name_length;
};

static struct timer_name **bucket_of(const struct timer_key *key)
{
	const uint64_t seed = host_string_hash(key->group, key->group_length, 0);

	return &buckets[host_string_hash(key->name, key->name_length, seed) & (bucket_count - 1)];
}

static void link_timer(struct timer_name *timer)
{
	const struct timer_key key = { timer->kind, timer->group, timer->name, strlen(timer->group),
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

static uint32_t add(const struct timer_key *key)
{
	const uint32_t id = count_timers() + 1;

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

uint32_t timer_names_intern(enum pt_kind kind, const char *group, const char *name)
{
	struct timer_key key = { .kind = kind, .group = group != NULL ? group : "", .name = name };

	if (!lock_take())
		return 0;
	key.group_length = host_string_measure(&key.group);
	key.name_length = host_string_measure(&key.name);

	const struct timer_name *timer = bucket_count > 0 ? *bucket_of(&key) : NULL;

	while (timer != NULL &&
	       !(timer->kind == kind && spells(timer->name, key.name, key.name_length) &&
		 spells(timer->group, key.group, key.group_length)))
		timer = timer->next_in_bucket;

	const uint32_t id = timer != NULL ? timer->id : add(&key);

	lock_release();
	return id;
}
