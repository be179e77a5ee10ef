/* The few ways in which a hot kernel may be made faster. None changes a result. */
#ifndef RUNTIME_LAUNCH_RECIPE_H
#define RUNTIME_LAUNCH_RECIPE_H

#include <stdbool.h>
#include <stdint.h>

/* Several work-items to a thread. */
struct merge {
    uint32_t items[3];
    uint8_t sharing;  /* only worth trying if neighbours share loads in these dimensions */
    bool accumulates; /* each group adds into a copy of the accumulators first */
};

struct group_shape {
    int64_t size;      /* in threads; of a box, in work-items */
    int64_t row_width; /* the most in dimension 0, unless the others have no use for them */
};

/* The first of each is what an untuned kernel gets. */
enum { MERGES = 13, GROUP_SHAPES = 6 };
extern const struct merge recipe_merges[MERGES];
extern const struct group_shape recipe_group_shapes[GROUP_SHAPES];
/* With lanes, these take their place, and of the merges only that which accumulates counts. */
extern const struct group_shape recipe_box_shapes[GROUP_SHAPES];
enum { ACCUMULATING_MERGE = 1 };

/* A zeroed recipe changes nothing. */
struct recipe {
    uint8_t fixes; /* 1 if scalars that have stayed the same become constants */
    uint8_t merge, group_shape;
    uint8_t lanes; /* or 0 for as many as without tuning */
};

#endif
