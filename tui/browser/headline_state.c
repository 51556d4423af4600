#include "tui/browser/headline_state.h"

#include <limits.h>

/* Beyond this, only `w` looks for the subject. */
#define MOST_BYTES_UNASKED (128u << 20)

/* Views with a title of their own are not about one trace. */
static bool applies(const struct browser *browser)
{
	const struct drill_path *drill = browser_pane(browser)->drill;

	return browser->views->draw_title == NULL && drill->step == LABEL_NONE &&
	       browser_dataset(browser, drill).comparison == NULL;
}

const struct known_hotspot *headline_state(const struct browser *browser)
{
	return applies(browser) && browser->headline.drill == browser_pane(browser)->drill
		       ? &browser->headline
		       : NULL;
}

static bool find(struct browser *browser, bool with_source)
{
	struct known_hotspot *known = &browser->headline;
	struct hotspot found;

	if (!hotspot_find(&found, browser_dataset(browser, known->drill).traces[SIDE_A],
			  &known->drill->scope, known->clock, with_source,
			  browser_progress(browser, "Explaining")))
		return false;
	known->hotspot = found;
	known->pending = false;
	return true;
}

void headline_state_update(struct browser *browser)
{
	if (!applies(browser))
		return;

	const struct drill_path *drill = browser_pane(browser)->drill;
	const struct dataset dataset = browser_dataset(browser, drill);
	const enum metric sorted = browser->settings.sort.measure.metric;
	struct known_hotspot *known = &browser->headline;
	const enum metric clock = metric_is_clock(sorted) ? sorted : known->clock;

	if (known->drill != drill || known->clock != clock)
		*known = (struct known_hotspot){ .drill = drill, .clock = clock };
	else if (known->generation == dataset.generation)
		return;
	known->generation = dataset.generation;
	known->pending = true;
	if (dataset_is_small(&dataset))
		find(browser, true);
}

bool headline_state_idle(struct browser *browser)
{
	const struct known_hotspot *known = headline_state(browser);

	if (known == NULL || !known->pending)
		return false;

	const uint64_t size =
		trace_byte_count(browser_dataset(browser, known->drill).traces[SIDE_A]);

	browser->task = (struct task){ .yields = true, .quiet_ticks = UINT_MAX };
	/* A build that is being followed needs the cores more. */
	return find(browser, !traces_follows(browser->traces) && size <= MOST_BYTES_UNASKED);
}

bool headline_state_complete(struct browser *browser)
{
	const struct known_hotspot *known = headline_state(browser);

	return known == NULL || !(known->pending || known->hotspot.source_unread) ||
	       find(browser, true);
}
