/* Figures as people read them: three significant digits, in ASCII, so bytes are columns. */
#ifndef TEXT_NUMBER_H
#define TEXT_NUMBER_H

#include "common/query/table.h"

#define NUMBER_UNKNOWN "-"
#define NUMBER_PARTIAL "~" /* stands before a sum of known and unknown figures */

/* Returned by value: number_duration(ns).text lasts to the end of the full expression. */
struct number {
	char text[32];
};

/* "0", "740 ns", "12.0 us", "912 ms", "1.52 s", "4210 s", "34.7 h" */
struct number number_duration(int64_t nanoseconds);
/* "0", "512 B", "4.00 KiB", "1.52 GiB" */
struct number number_bytes(int64_t bytes);
/* In full, for prose: "1,104". */
struct number number_count(int64_t count);
/* A share: "0%", "<0.1%", "4.2%", "62%". Only the whole is "100%". */
struct number number_percent(double percent);
/* A change: "0%", "+0.4%", "-8.0%", "+82%", and from a hundredfold on "x120". */
struct number number_percent_change(double percent);
/* Of growth: "1.0", or the mark for unknown if it is NAN. */
struct number number_exponent(double exponent);

/* In the metric's unit, with the marks above. Counts of a million and more become "12.3M". */
struct number number_value(struct value value, enum metric metric);
/* The same with a sign: "+4.31 s", "-50.0 ms", "0". */
struct number number_change(struct value change, enum metric metric);

#endif
