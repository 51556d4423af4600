/* The peak memory of the host, which a watcher can only sample from outside. */
#ifndef GUEST_PEAK_H
#define GUEST_PEAK_H

#ifdef __cplusplus
extern "C" {
#endif

/* Call once, at the end of the unit, with no timer running. Records nothing without /proc. */
void peak_record(void);

#ifdef __cplusplus
}
#endif

#endif
