#include "codegen/outlook.h"

#include <string.h>

#include "codegen/bounds/bounds.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/flow.h"
#include "codegen/ir/trips.h"
#include "codegen/lanes/lanes.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "codegen/passes/unflatten.h"
#include "codegen/tiles/tiles.h"

/* In instructions, with every call inlined. */
enum { LARGEST_SHARING = 2000 };

/* The program is used up. Most checks are gone at a real launch, so tiles are sought without. */
static struct sharing_outlook survey_sharing(struct ir_program *program,
                                             const struct translation *translation)
{
    struct sharing_outlook outlook = {0};
    if (translation->can_merge_items)
        outlook.dimensions = find_sharing_dimensions(program->root);
    bool *facts = ARENA_ARRAY(program->arena, bool, translation->fact_count);
    memset(facts, true, translation->fact_count);
    rely_on_facts(program, facts, CHECK_ALL);
    simplify_program(program);
    ir_summarise_calls(program);
    outlook.tiles = survey_tiles(program);
    return outlook;
}

static bool has_long_loop(const struct ir_program *program)
{
    enum { FEW_TRIPS = 16 };
    VEC_EACH (function, program->functions) {
        VEC_EACH (block, function->blocks) {
            if (block->loop == block && ir_most_trips(block) > FEW_TRIPS)
                return true;
        }
        if (ir_is_irreducible(function))
            return true;
    }
    return false;
}

void survey_forms(struct ir_program *program, struct translation *translation)
{
    translation->has_long_loop = has_long_loop(program);
    translation->lanes = survey_lanes(program);
    translation->can_merge_items = !translation->uses_group && can_merge_items(program);
    if (translation->uses_group || translation->inlined_size > LARGEST_SHARING)
        return;
    struct ir_program *flat = ir_copy_program(program->arena, program);
    translation->row_width = find_row_width(flat);
    if (translation->row_width.kind != WIDTH_NONE) {
        struct ir_program *unflattened = ir_copy_program(program->arena, flat);
        unflatten_range(unflattened, translation->row_width);
        translation->sharing[true] = survey_sharing(unflattened, translation);
    }
    translation->sharing[false] = survey_sharing(flat, translation);
}
