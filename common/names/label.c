#include "common/names/label.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/map.h"
#include "common/base/path.h"
#include "common/base/strings.h"
#include "common/names/demangle.h"
#include "common/names/phase.h"
#include "common/names/system_header.h"

#define SHARD_COUNT 16
#define PAGE_BITS 14
#define PAGE_SIZE (1u << PAGE_BITS)
#define PHASE_NOT_ASKED UINT8_MAX
#define BLOCK_SIZE (256 * 1024)

struct label {
	_Atomic(char *) display; /* NULL until it is asked for */
	label_id owner;
	uint32_t length;
	uint8_t kind;
	_Atomic uint8_t phase;
	char name[];
};

/* A hash table that is read with no lock. A slot is 0, or 32 bits of hash followed by the id. */
struct slots {
	size_t mask;
	_Atomic uint64_t at[];
};

static struct shard {
	alignas(64) _Atomic(struct slots *) slots;
	char gap[56]; /* keeps writers off the cache line of the readers */
	pthread_mutex_t lock;
	size_t count;
	char *room;
	size_t room_left;
	struct strings blocks; /* labels, and outgrown slots that a reader may still be in */
} shards[SHARD_COUNT];

struct label_page {
	struct label *labels[PAGE_SIZE];
	uint8_t kinds[PAGE_SIZE]; /* a compact copy, for loops that ask about every row */
};

static _Atomic(struct label_page *) pages[(PT_MAX_ID >> PAGE_BITS) + 1];
static atomic_uint last_id;
static pthread_once_t locks_made = PTHREAD_ONCE_INIT;

struct label_key {
	enum label_kind kind;
	label_id owner;
	const char *name;
	size_t length;
	uint32_t hash;
};

static const struct label_page *page_of(label_id id)
{
	return atomic_load_explicit(&pages[id >> PAGE_BITS], memory_order_acquire);
}

static struct label *label_at(label_id id)
{
	return page_of(id)->labels[id % PAGE_SIZE];
}

static label_id find(const struct shard *shard, const struct label_key *wanted)
{
	const struct slots *slots = atomic_load_explicit(&shard->slots, memory_order_acquire);

	for (size_t at = wanted->hash; slots != NULL; at++) {
		const uint64_t slot =
			atomic_load_explicit(&slots->at[at & slots->mask], memory_order_acquire);

		if (slot == 0)
			break;
		if (slot >> 32 != wanted->hash)
			continue;

		const struct label *label = label_at((label_id)slot);

		if (label->length == wanted->length && label->kind == wanted->kind &&
		    label->owner == wanted->owner &&
		    memcmp(label->name, wanted->name, wanted->length) == 0)
			return (label_id)slot;
	}
	return LABEL_NONE;
}

static void put_slot(struct slots *slots, uint64_t slot)
{
	size_t at = slot >> 32;

	while (atomic_load_explicit(&slots->at[at & slots->mask], memory_order_relaxed) != 0)
		at++;
	atomic_store_explicit(&slots->at[at & slots->mask], slot, memory_order_release);
}

static struct slots *slots_with_room(struct shard *shard)
{
	struct slots *old = atomic_load(&shard->slots);
	const size_t old_size = old != NULL ? old->mask + 1 : 0;

	if (old != NULL && shard->count * 2 < old_size)
		return old;

	const size_t size = old != NULL ? old_size * 2 : 256;
	struct slots *slots = xcalloc(1, sizeof(*slots) + size * sizeof(slots->at[0]));

	slots->mask = size - 1;
	for (size_t i = 0; i < old_size; i++)
		if (old->at[i] != 0)
			put_slot(slots, old->at[i]);
	strings_take(&shard->blocks, (char *)slots);
	atomic_store_explicit(&shard->slots, slots, memory_order_release);
	return slots;
}

static struct label *allocate(struct shard *shard, size_t name_length)
{
	const size_t alignment = alignof(struct label);
	const size_t size =
		(offsetof(struct label, name) + name_length + alignment) / alignment * alignment;

	if (size > shard->room_left) {
		shard->room_left = size > BLOCK_SIZE ? size : BLOCK_SIZE;
		shard->room = xmalloc(shard->room_left);
		strings_take(&shard->blocks, shard->room);
	}
	shard->room += size;
	shard->room_left -= size;
	return (struct label *)(void *)(shard->room - size);
}

static label_id give_id(struct label *label)
{
	const label_id id = atomic_fetch_add(&last_id, 1) + 1;

	if (id > PT_MAX_ID)
		alloc_fail();

	struct label_page *page = atomic_load(&pages[id >> PAGE_BITS]);

	if (page == NULL) {
		struct label_page *fresh = xcalloc(1, sizeof(*fresh));

		if (atomic_compare_exchange_strong(&pages[id >> PAGE_BITS], &page, fresh))
			page = fresh;
		else
			free(fresh);
	}
	page->labels[id % PAGE_SIZE] = label;
	page->kinds[id % PAGE_SIZE] = label->kind;
	return id;
}

static label_id insert(struct shard *shard, const struct label_key *wanted)
{
	struct label *label = allocate(shard, wanted->length);

	atomic_init(&label->display, NULL);
	atomic_init(&label->phase, PHASE_NOT_ASKED);
	label->owner = wanted->owner;
	label->length = (uint32_t)wanted->length;
	label->kind = (uint8_t)wanted->kind;
	memcpy(label->name, wanted->name, wanted->length);
	label->name[wanted->length] = '\0';

	const label_id id = give_id(label);

	put_slot(slots_with_room(shard), (uint64_t)wanted->hash << 32 | id);
	shard->count++;
	return id;
}

static void make_locks(void)
{
	for (size_t i = 0; i < SHARD_COUNT; i++)
		pthread_mutex_init(&shards[i].lock, NULL);
}

label_id label_intern(enum label_kind kind, label_id owner, const char *name, size_t length)
{
	length = strnlen(name, length < PT_MAX_STRING ? length : PT_MAX_STRING);

	const uint64_t hash = hash_bytes(name, length, (uint64_t)owner << 8 | kind);
	const struct label_key wanted = { kind, owner, name, length, (uint32_t)hash };
	struct shard *shard = &shards[(hash >> 32) % SHARD_COUNT];
	label_id id = find(shard, &wanted);

	if (id != LABEL_NONE)
		return id;
	pthread_once(&locks_made, make_locks);
	pthread_mutex_lock(&shard->lock);
	if ((id = find(shard, &wanted)) == LABEL_NONE)
		id = insert(shard, &wanted);
	pthread_mutex_unlock(&shard->lock);
	return id;
}

label_id label_get(enum label_kind kind, const char *name)
{
	return label_intern(kind, LABEL_NONE, name, strlen(name));
}

label_id label_timer(const char *group, const char *name)
{
	const bool grouped = group != NULL && group[0] != '\0';

	return label_intern(LABEL_TIMER, grouped ? label_get(LABEL_GROUP, group) : LABEL_NONE, name,
			    strlen(name));
}

enum label_kind label_kind(label_id label)
{
	return page_of(label)->kinds[label % PAGE_SIZE];
}

bool label_is_subject(label_id label)
{
	return label_kind_is_subject(label_kind(label));
}

const char *label_name(label_id label)
{
	return label_at(label)->name;
}

label_id label_group(label_id label)
{
	return label_is_subject(label) ? LABEL_NONE : label_at(label)->owner;
}

label_id label_phase(label_id timer)
{
	struct label *entry = label_at(timer);
	uint8_t phase = atomic_load_explicit(&entry->phase, memory_order_relaxed);

	if (phase == PHASE_NOT_ASKED) {
		phase = (uint8_t)phase_of_timer(
			entry->owner != LABEL_NONE ? label_name(entry->owner) : "", entry->name);
		atomic_store_explicit(&entry->phase, phase, memory_order_relaxed);
	}
	return phase != PHASE_INHERITED ? label_get(LABEL_PHASE, phase_name(phase)) : LABEL_NONE;
}

label_id label_local_file(label_id label)
{
	return label_is_subject(label) ? label_at(label)->owner : LABEL_NONE;
}

label_id label_in_file(label_id label, label_id file)
{
	const struct label *entry = label_at(label);

	return entry->owner == file ? label
				    : label_intern(entry->kind, file, entry->name, entry->length);
}

static bool may_be_symbol(const struct label *label)
{
	return label_kind_is_subject(label->kind) && label->kind != LABEL_HEADER;
}

const char *label_display(label_id label)
{
	struct label *entry = label_at(label);
	char *display = atomic_load(&entry->display);

	if (display != NULL)
		return display;

	char *demangled = may_be_symbol(entry) ? demangle(entry->name, true) : NULL;

	if (atomic_compare_exchange_strong(&entry->display, &display,
					   demangled != NULL ? demangled : entry->name))
		return demangled != NULL ? demangled : entry->name;
	free(demangled);
	return display;
}

const char *label_shown(label_id label)
{
	const struct label *entry = label_at(label);

	if ((entry->kind != LABEL_HEADER && entry->kind != LABEL_SOURCE_FILE) || entry->length == 0)
		return label_display(label);
	if (entry->owner != LABEL_NONE)
		return label_shown(entry->owner);

	char *path = path_normalise(entry->name);
	const char *system_name = system_header_name(path);
	char *bracketed = system_name != NULL ? xasprintf("<%s>", system_name) : NULL;
	const label_id shown = label_get(LABEL_SOURCE_FILE, bracketed != NULL ? bracketed : path);

	free(bracketed);
	free(path);
	return label_name(shown);
}

int label_compare_raw(label_id left, label_id right)
{
	if (left == right)
		return 0;
	if (left == LABEL_NONE || right == LABEL_NONE)
		return left == LABEL_NONE ? -1 : 1;

	int order = strcmp(label_name(left), label_name(right));

	if (order == 0)
		order = label_compare_raw(label_at(left)->owner, label_at(right)->owner);
	return order != 0 ? order : (int)label_kind(left) - (int)label_kind(right);
}

int label_compare(label_id left, label_id right)
{
	const int order = strcmp(label_display(left), label_display(right));

	return order != 0 ? order : label_compare_raw(left, right);
}

uint64_t label_hash(label_id label, uint64_t seed)
{
	if (label == LABEL_NONE)
		return seed;
	return hash_bytes(label_at(label)->name, label_at(label)->length, seed);
}

/* The demangled name is not cached, since a scope asks this about every function of a build. */
static bool demangles_to(const char *symbol, bool parameters, const char *text)
{
	char *demangled = demangle(symbol, parameters);
	const bool equal = demangled != NULL && strcmp(demangled, text) == 0;

	free(demangled);
	return equal;
}

static bool path_ends_in(label_id path, const char *text, size_t length)
{
	const struct label *entry = label_at(path);

	return length <= entry->length &&
	       memcmp(entry->name + entry->length - length, text, length) == 0 &&
	       (length == entry->length || entry->name[entry->length - length - 1] == '/');
}

static bool symbol_answers_to(const struct label *entry, const char *text)
{
	return strcmp(entry->name, text) == 0 || demangles_to(entry->name, false, text) ||
	       (strchr(text, '(') != NULL && demangles_to(entry->name, true, text));
}

/* FILE:NAME, as a debugger takes it. */
static bool answers_with_file(const struct label *entry, const char *text)
{
	for (const char *colon = text; (colon = strchr(colon, ':')) != NULL; colon++)
		if (path_ends_in(entry->owner, text, (size_t)(colon - text)) &&
		    symbol_answers_to(entry, colon + 1))
			return true;
	return false;
}

bool label_answers_to(label_id label, const char *text)
{
	const struct label *entry = label_at(label);
	const size_t length = strlen(text);

	if (strcmp(entry->name, text) == 0)
		return true;
	if (label_group(label) != LABEL_NONE) {
		const struct label *group = label_at(entry->owner);

		return starts_with(text, group->name) && text[group->length] == '/' &&
		       strcmp(text + group->length + 1, entry->name) == 0;
	}
	if (entry->kind == LABEL_UNIT)
		return path_ends_in(label, text, length);
	if (entry->kind == LABEL_HEADER)
		return path_ends_in(label, text, length) || strcmp(label_shown(label), text) == 0 ||
		       (entry->owner != LABEL_NONE && path_ends_in(entry->owner, text, length));
	return may_be_symbol(entry) &&
	       (symbol_answers_to(entry, text) ||
		(entry->owner != LABEL_NONE && answers_with_file(entry, text)));
}

void label_forget_all(void)
{
	const label_id last = atomic_exchange(&last_id, 0);

	for (label_id id = 1; id <= last; id++)
		if (label_at(id)->display != label_at(id)->name)
			free(label_at(id)->display);
	for (size_t i = 0; i < SHARD_COUNT; i++) {
		strings_free(&shards[i].blocks);
		shards[i].slots = NULL;
		shards[i].count = shards[i].room_left = 0;
	}
}
