/* Looks for a faster way to run a hot kernel, by timing the launches that the program makes anyway.
 * No launch is repeated or waits for a build. Thread-safe. */
#ifndef RUNTIME_VARIANTS_TUNER_H
#define RUNTIME_VARIANTS_TUNER_H

#include "runtime/variants/subject.h"

enum { MOST_TUNED_BUILDS = 40 };

struct advice {
    struct build *build; /* valid for the launch */
    struct tuning tuning;
    uint32_t trial;  /* if not 0, the tuner wants the kernel's own time */
    bool is_control; /* in this trial the best so far runs, for comparison */
    bool is_miss;    /* nothing has been tuned for a launch like this */
    /* A candidate that may be far slower than `build`, and so is first timed on a slice; or NULL.
     */
    struct build *probe;
};

/* With `forced` above 0, nothing is timed: each launch waits for a build with constants and that
 * merge, counting from 1, if the kernel can be merged. NULL without memory. */
struct tuner *tuner_create(const struct variant_cache *variants, uint32_t forced);
/* Waits for a build in progress. Accepts NULL. */
void tuner_destroy(struct tuner *tuner);

struct advice tuner_advise(struct tuner *tuner, const struct tuner_launch *launch);

struct timing {
    int64_t passes;
    double items;
    int64_t time;       /* of all the passes, with the transfers that overlap them */
    double kernel_time; /* of one pass on the device; only in a trial */
};

/* Tells how the advised launch went, if it ran to its end. */
void tuner_review(struct tuner *tuner, const struct advice *advice, const struct timing *timing);

/* After a launch whose advice had a probe: how many times as long that took over its slice, or 0 if
 * the launch could not tell. */
void tuner_review_probe(struct tuner *tuner, const struct advice *advice, double slowness);

#endif
