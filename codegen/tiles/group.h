/* Writing the root of a kernel whose threads work together. */
#ifndef CODEGEN_TILES_GROUP_H
#define CODEGEN_TILES_GROUP_H

#include "codegen/ir/build.h"
#include "codegen/types/tile.h"

struct group {
    struct ir_program *program;
    struct ir_function *body; /* the old root */
    const struct tile *tile;
    const struct ir_memory *record; /* or NULL */
    /* Set by group_begin(). */
    struct ir_builder out;
    struct ir_value *corner[3]; /* the ids of the group's first work-item */
    /* After a failed pass the group has no work-items. A return would put its barriers under a
     * condition, which some drivers miscompile. */
    struct ir_value *is_running;
};

void group_begin(struct group *group);

/* The thread's place in its group. */
struct ir_value *group_thread(struct group *group, uint32_t dimension);
/* The size of the range. */
struct ir_value *group_range(struct group *group, uint32_t dimension);
/* The id that lies so far from the corner. Beyond the range it may have wrapped. */
struct ir_value *group_id(struct group *group, uint32_t dimension, struct ir_value *offset);
struct ir_value *group_has_item(struct group *group, struct ir_value *const *ids);

/* In local memory, for `ir_spill` and `ir_reload` of values of the type. */
const struct ir_memory *group_array(struct group *group, const char *name, enum ir_type type,
                                    uint64_t length);
void group_wait(struct group *group);

/* The code up to group_end_if() runs only if the condition holds. */
struct ir_block *group_if(struct group *group, struct ir_value *condition);
void group_end_if(struct group *group, struct ir_block *after);

/* Calls the body, whose first arguments are the ids, and reports its exception. */
void group_run_item(struct group *group, ir_values arguments);

/* `base + index * scale`, which must not wrap. */
struct ir_value *group_offset(struct group *group, struct ir_value *base, struct ir_value *index,
                              uint32_t scale);

#endif
