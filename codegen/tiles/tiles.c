#include "codegen/tiles/tiles.h"

#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "codegen/tiles/factors.h"
#include "codegen/tiles/forms.h"
#include "codegen/tiles/promote.h"

/* A group has at most 256 threads, which every GPU allows. */
static const struct tile teams[] = {
    [TEAMS_LONG - 1] = {TILE_TEAMS, {8, 1}, {1, 1}, .team = 32, .depth = 8},
    [TEAMS_UNEVEN - 1] = {TILE_TEAMS, {128, 1}, {1, 1}, .team = 1, .depth = 8},
    [TEAMS_SHORT - 1] = {TILE_TEAMS, {8, 1}, {1, 1}, .team = 8, .depth = 4},
    [TEAMS_FEW - 1] = {TILE_TEAMS, {1, 1}, {1, 1}, .team = 256, .depth = 4},
    [TEAMS_REREAD - 1] = {TILE_TEAMS, {4, 1}, {1, 1}, .team = 64, .depth = 8},
    [TEAMS_COLUMNS - 1] = {TILE_TEAMS, {8, 1}, {1, 1}, 32, 8, .interleaves = true},
    {TILE_TEAMS, {16, 1}, {1, 1}, 16, 16, .interleaves = true},
    {TILE_TEAMS, {32, 1}, {1, 1}, 8, 16, .interleaves = true},
    {TILE_TEAMS, {4, 1}, {1, 1}, .team = 32, .depth = 4},
    {TILE_TEAMS, {16, 1}, {1, 1}, .team = 16, .depth = 8},
    {TILE_TEAMS, {256, 1}, {1, 1}, .team = 1, .depth = 8},
};

static const struct tile products[] = {
    [PRODUCT_LARGE - 1] = {TILE_PRODUCT, {16, 16}, {8, 8}, .team = 1, .depth = 8},
    [PRODUCT_MEDIUM - 1] = {TILE_PRODUCT, {16, 16}, {4, 4}, .team = 1, .depth = 16},
    [PRODUCT_SMALL - 1] = {TILE_PRODUCT, {16, 16}, {2, 2}, .team = 1, .depth = 16},
    {TILE_PRODUCT, {16, 16}, {8, 8}, .team = 1, .depth = 16},
    {TILE_PRODUCT, {16, 16}, {4, 8}, .team = 1, .depth = 8},
    {TILE_PRODUCT, {8, 16}, {8, 8}, .team = 1, .depth = 8},
    {TILE_PRODUCT, {16, 8}, {8, 16}, .team = 1, .depth = 8},
};

static const struct tile turned[] = {
    {TILE_TURNED, {32, 8}, {1, 4}, .team = 1},
    {TILE_TURNED, {32, 4}, {1, 8}, .team = 1},
    {TILE_TURNED, {64, 4}, {1, 16}, .team = 1},
};

static const struct {
    const struct tile *tiles;
    uint32_t count;
    const char *(*make)(struct group *group);
} forms[] = {
    [TILE_TEAMS] = {teams, COUNT_OF(teams), make_teams},
    [TILE_PRODUCT] = {products, COUNT_OF(products), make_product},
    [TILE_TURNED] = {turned, COUNT_OF(turned), make_turned},
};

uint32_t tile_count(enum tile_form form)
{
    return forms[form].count;
}

const struct tile *tile_numbered(enum tile_form form, uint32_t number)
{
    return number > 0 && number <= forms[form].count ? &forms[form].tiles[number - 1] : NULL;
}

/* Every thread has them, though only some run work-items. */
enum { MOST_PRIVATE_BYTES = 1024 };

static const char *flatten(struct ir_program *program)
{
    inline_everything(program);
    simplify_function(program->root);
    uint64_t private_bytes = 0;
    VEC_EACH (memory, program->memories) {
        const struct ir_extent *extent = &memory->extent;
        if (memory->is_signal || memory->is_ordered)
            return "its work-items look at each other's progress";
        private_bytes += extent->sizes[0] || extent->sizes[1]
                             ? MOST_PRIVATE_BYTES + 1
                             : extent->constant * parameter_type_size(memory->element);
    }
    if (private_bytes > MOST_PRIVATE_BYTES)
        return "each work-item's own arrays are too large";
    if (ir_is_irreducible(program->root))
        return "it has a loop with several entries, as recursion may give";
    promote_elements(program->root);
    return NULL;
}

struct tile_outlook survey_tiles(struct ir_program *program)
{
    inline_uncaught(program);
    expand_all_exceptions(program);
    if (flatten(program))
        return (struct tile_outlook){0};
    struct factors factors;
    if (find_factors(program->root, &factors))
        return (struct tile_outlook){TILE_PRODUCT, .pays = true};
    struct tile_outlook outlook = survey_teams(program->root);
    if (!outlook.pays && suits_turning(program->root))
        return (struct tile_outlook){TILE_TURNED, .pays = true};
    return outlook;
}

const char *make_tiles(struct ir_program *program, const struct tile *tile,
                       const struct ir_memory *record)
{
    const char *obstacle = flatten(program);
    struct group group = {program, program->root, tile, .record = record};
    return obstacle ? obstacle : forms[tile->form].make(&group);
}
