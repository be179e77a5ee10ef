/* What the host decides once for all of a launcher's launches. */
#ifndef RUNTIME_LAUNCH_PLAN_OPTIONS_H
#define RUNTIME_LAUNCH_PLAN_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* What only tests set. A zeroed one changes nothing. */
struct launch_test_hooks {
    uint32_t forced_variant; /* see tuner_create() */
    uint32_t forced_lanes;   /* so many at every launch, and no tuning */
    uint32_t forced_tile;    /* likewise, on any device; past the form's last, it wraps round */
};

struct launcher_options {
    bool checks; /* otherwise only those that keep the process alive are left */
    bool tunes;  /* tries other variants while the kernel is hot */
    bool explains;
    bool uses_lanes;       /* for the kernels that can */
    bool keeps_page_locks; /* on host arrays between pins: see page_locks_drop_all() */
    bool allows_zero_copy; /* a discrete GPU may use small arrays in host memory, if that is quicker
                            */
    int64_t memory_limit;  /* on the bytes of buffers that one launch takes; 0 for all there are */
    struct launch_test_hooks test_hooks;
};

#endif
