/* The candidates, in the order in which they are tried. */
#include "runtime/variants/tuning.h"

enum { ACROSS = 1, DOWN = 2 };

const struct merge tuning_merges[MERGES] = {
    {.items = {1, 1, 1}},
    {.items = {64, 1, 1}, .accumulates = true},
    {.items = {16, 1, 1}, .accumulates = true},
    {.items = {256, 1, 1}, .accumulates = true},
    {.items = {4, 4, 1}, .sharing = ACROSS | DOWN},
    {.items = {4, 8, 1}, .sharing = ACROSS | DOWN},
    {.items = {8, 8, 1}, .sharing = ACROSS | DOWN},
    {.items = {4, 16, 1}, .sharing = ACROSS | DOWN},
    {.items = {2, 8, 1}, .sharing = ACROSS | DOWN},
    {.items = {1, 4, 1}},
    {.items = {4, 1, 1}},
    {.items = {2, 1, 1}},
    {.items = {8, 1, 1}},
    {.items = {1, 4, 1}, .is_wide = true},
};

const struct group_shape tuning_group_shapes[GROUP_SHAPES] = {
    {256, 32}, {256, 256}, {128, 32}, {64, 32}, {256, 16}, {256, 128},
};

const struct group_shape tuning_box_shapes[GROUP_SHAPES] = {
    {1024, 1024}, {16384, 1024}, {1024, 16}, {16384, 16}, {16384, 128}, {128, 1024},
};

const struct group_shape tuning_column_shapes[GROUP_SHAPES] = {
    {16384, 128}, {16384, 32}, {32768, 512}, {4096, 64}, {65536, 256}, {4096, 16},
};
