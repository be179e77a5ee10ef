/* The few ways in which a hot kernel may be made faster. None changes a result. */
#ifndef RUNTIME_VARIANTS_TUNING_H
#define RUNTIME_VARIANTS_TUNING_H

#include <stdbool.h>
#include <stdint.h>

/* Several work-items to a thread. */
struct merge {
    uint32_t items[3];
    uint8_t sharing;  /* only worth trying if neighbours share loads in these dimensions */
    bool accumulates; /* each group adds into a copy of the accumulators first */
    bool is_wide;     /* a group lies along one row, so that its warps can align their stores */
};

struct group_shape {
    int64_t size;      /* in threads; of a box, in work-items */
    int64_t row_width; /* the most in dimension 0, unless the others have no use for them */
};

/* The first of each is what an untuned kernel gets. */
enum { MERGES = 14, GROUP_SHAPES = 6 };
extern const struct merge tuning_merges[MERGES];
extern const struct group_shape tuning_group_shapes[GROUP_SHAPES];
/* With lanes, these replace the group shapes, and the only merge is ACCUMULATING_MERGE. */
extern const struct group_shape tuning_box_shapes[GROUP_SHAPES];
extern const struct group_shape tuning_column_shapes[GROUP_SHAPES]; /* if it runs down columns */
enum { ACCUMULATING_MERGE = 1 };

/* A zeroed tuning changes nothing. */
struct tuning {
    uint8_t has_constants; /* 1 if scalars that have stayed the same become constants */
    uint8_t merge, group_shape;
    uint8_t lanes; /* or 0 for as many as without tuning */
    uint8_t tile;  /* one more than its number, or 0 for the same as without tuning */
};

#endif
