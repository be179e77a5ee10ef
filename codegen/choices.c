#include "codegen/choices.h"

#include <string.h>

#include "codegen/passes/passes.h"

static void add_key(const struct analysis *analysis, struct map *keys, const char *key)
{
    map_add(analysis->heap->loader->arena, keys, key, strlen(key));
}

/* Gives whether there is any size without a bound. */
static bool give_fixed_room(struct map *unbounded, const struct analysis *analysis, ir_sizes sizes)
{
    bool trusts_launches = !analysis->heap->loader->options->fixes_all_room;
    bool has_any = false;
    VEC_EACH (size, sizes) {
        if (size.allocation && (trusts_launches ? size.is_unbounded : !size.is_constant)) {
            add_key(analysis, unbounded, size.allocation);
            has_any = true;
        }
    }
    return has_any;
}

static bool is_used(const struct ir_program *program, const struct ir_memory *memory)
{
    return memory->id < program->memories.count && program->memories.items[memory->id] == memory;
}

static bool find_contended_cells(struct map *contended, struct analysis *analysis,
                                 const struct lowered *lowered)
{
    /* As a set of narrow dimensions, and as the bits of fitting_ranges for the sets that have it.
     */
    enum { ONE_DIMENSION = 6, RANGES_OF_ONE_DIMENSION = 1 << 6 | 1 << 7 };
    if (lowered->value_columns.count == 0)
        return false;
    const bool *is_contended = find_contended_memories(lowered->program);
    bool is_line = (analysis->narrow_dimensions & ONE_DIMENSION) == ONE_DIMENSION;
    bool has_any = false;
    VEC_EACH (column, lowered->value_columns) {
        if (!is_used(lowered->program, column.handles))
            continue;
        if (is_line && !is_contended[column.handles->id]) {
            analysis->fitting_ranges &= RANGES_OF_ONE_DIMENSION;
        } else {
            add_key(analysis, contended, column.key);
            has_any = true;
        }
    }
    return has_any;
}

bool revise_choices(struct lowering_choices *choices, struct analysis *analysis,
                    const struct lowered *lowered)
{
    bool has_new_room = give_fixed_room(&choices->unbounded, analysis, lowered->sizes);
    return find_contended_cells(&choices->contended, analysis, lowered) || has_new_room;
}
