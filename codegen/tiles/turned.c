/* A group runs a square of a range of two dimensions, with neighbouring threads along whichever of
 * them most accesses follow. Those that follow the other go through local memory, in a second sweep
 * over the square with the threads turned round:
 *
 *     to[x * n + y] = from[y * n + x]    =>    tile[y][x] = from[y * n + x];     threads along x
 *                                              barrier;
 *                                              to[x * n + y] = tile[y][x];       threads along y
 *
 * A load is turned likewise, in a sweep before the body. */
#include "codegen/passes/items.h"
#include "codegen/passes/simplify.h"
#include "codegen/tiles/ahead.h"
#include "codegen/tiles/forms.h"
#include "codegen/tiles/steps.h"

enum { MOST_TURNED_BYTES = 24 * 1024, LARGEST_UNROLLED = 512 };

struct access {
    struct ir_value *value;
    const struct ir_memory *tile;
    const struct ir_memory *marks; /* of the work-items that stored; NULL if all do */
};

struct turning {
    uint32_t leading; /* the dimension along which threads run the body */
    VEC(struct access) accesses;
    struct group *group;
};

/* ---- Choosing ---- */

/* The dimension along which alone the access runs, or -1. */
static int direction_of(const struct step *const *steps, const struct ir_value *value)
{
    for (int dimension = 0; is_global_access(value) && dimension < 2; dimension++) {
        uint32_t index = ir_operand(value, 0)->id;
        if (step_is_near(steps[dimension][index]) && step_is_wide(steps[1 - dimension][index]))
            return dimension;
    }
    return -1;
}

/* A store can wait only if the work-item does nothing else with that memory. */
static bool can_be_turned(const struct ir_function *body, const bool *is_recomputable,
                          const struct ir_value *access)
{
    if (access->block->loop || !is_recomputable[ir_operand(access, 0)->id])
        return false;
    IR_EACH_IN_FUNCTION (value, body) {
        if (ir_uses_memory(value) && value->memory == access->memory && value != access &&
            (access->op == IR_STORE || value->op != IR_LOAD))
            return false;
    }
    return true;
}

static struct turning choose_turning(const struct ir_function *body)
{
    enum { WEIGHT_IN_LOOP = 8 };
    const struct step *steps[] = {steps_along_dimension(body, 0), steps_along_dimension(body, 1)};
    const bool *is_recomputable = find_recomputable(body, AT_ANY_TIME);
    uint32_t weights[2] = {0};
    IR_EACH_IN_FUNCTION (value, body) {
        int direction = direction_of(steps, value);
        if (direction >= 0)
            weights[direction] += can_be_turned(body, is_recomputable, value) ? 1 : WEIGHT_IN_LOOP;
    }
    struct turning turning = {.leading = weights[1] > weights[0]};
    IR_EACH_IN_FUNCTION (value, body) {
        if (direction_of(steps, value) == !turning.leading &&
            can_be_turned(body, is_recomputable, value))
            VEC_PUSH(body->arena, turning.accesses, (struct access){.value = value});
    }
    return turning;
}

bool suits_turning(struct ir_function *body)
{
    struct turning turning = choose_turning(body);
    return turning.leading == 1 || turning.accesses.count > 0;
}

/* ---- Sweeps ---- */

struct spot {
    struct ir_value *ids[3];
    struct ir_value *place; /* in the tiles */
};

typedef void visitor(struct turning *turning, struct spot spot);

static void visit(struct turning *turning, uint32_t along, struct ir_value *number, bool is_guarded,
                  visitor *work)
{
    struct group *group = turning->group;
    struct ir_value *offsets[2];
    offsets[along] = group_thread(group, 0);
    offsets[!along] = group_offset(group, group_thread(group, 1), number, group->tile->local[1]);
    struct spot spot = {
        {group_id(group, 0, offsets[0]), group_id(group, 1, offsets[1]), group->corner[2]},
        group_offset(group, offsets[0], offsets[1], tile_side(group->tile, 0) + 1)};
    struct ir_block *after = is_guarded ? group_if(group, group_has_item(group, spot.ids)) : NULL;
    work(turning, spot);
    if (after)
        group_end_if(group, after);
}

/* A square inside the range gets straight code, whose loads can all be under way at once. */
static void sweep(struct turning *turning, uint32_t along, visitor *work)
{
    struct group *group = turning->group;
    struct ir_builder *out = &group->out;
    uint32_t count = group->tile->items[1];
    struct ir_block *after = ir_new_block(out->function);
    if (count * ir_instruction_count(group->body) <= LARGEST_UNROLLED) {
        struct ir_value *last = ir_int(out, tile_side(group->tile, 0) - 1);
        struct ir_value *far[] = {group_id(group, 0, last), group_id(group, 1, last)};
        struct ir_block *at_edge = group_if(group, group_has_item(group, far));
        for (uint32_t i = 0; i < count; i++)
            visit(turning, along, ir_int(out, i), false, work);
        ir_jump(out, after);
        out->block = at_edge;
    }
    struct ir_loop loop = ir_begin_loop(out, ir_int(out, count));
    visit(turning, along, loop.counter, true, work);
    ir_end_loop(out, loop);
    group_end_if(group, after);
}

static struct ahead ahead_at(struct turning *turning, struct spot spot)
{
    struct ahead ahead = ahead_create(turning->group, NULL);
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        ahead.ids[dimension] = spot.ids[dimension];
    return ahead;
}

static void fetch_loads(struct turning *turning, struct spot spot)
{
    VEC_EACH (access, turning->accesses) {
        if (access.value->op != IR_LOAD)
            continue;
        struct ahead ahead = ahead_at(turning, spot);
        ahead.is_speculative = access.value->block != turning->group->body->blocks.items[0];
        ir_spill(&turning->group->out, access.tile, spot.place, ahead_value(&ahead, access.value));
    }
}

static void run_body(struct turning *turning, struct spot spot)
{
    struct group *group = turning->group;
    VEC_EACH (access, turning->accesses) {
        if (access.marks)
            ir_store(&group->out, access.marks, spot.place, ir_int(&group->out, 0));
    }
    struct ir_value *arguments[] = {spot.ids[0], spot.ids[1], spot.ids[2], spot.place};
    group_run_item(group, (ir_values){arguments, COUNT_OF(arguments), COUNT_OF(arguments)});
}

static void make_stores(struct turning *turning, struct spot spot)
{
    struct group *group = turning->group;
    VEC_EACH (access, turning->accesses) {
        if (access.value->op != IR_STORE)
            continue;
        struct ir_block *after =
            access.marks
                ? group_if(group, ir_reload(&group->out, access.marks, spot.place, IR_BOOL))
                : NULL;
        struct ahead ahead = ahead_at(turning, spot);
        struct ir_value *index = ahead_value(&ahead, ir_operand(access.value, 0));
        ir_store(&group->out, access.value->memory, index,
                 ir_load(&group->out, access.tile, spot.place));
        if (after)
            group_end_if(group, after);
    }
}

/* ---- The whole ---- */

/* Accesses for which there is no room stay as they are. */
static void add_tiles(struct turning *turning)
{
    struct group *group = turning->group;
    uint64_t length = (uint64_t)tile_side(group->tile, 0) * (tile_side(group->tile, 0) + 1);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < turning->accesses.count; i++) {
        struct access *access = &turning->accesses.items[i];
        const struct ir_value *value = access->value;
        enum ir_type type = ir_type_of(value->memory->element);
        bool needs_marks = value->op == IR_STORE && value->block != group->body->blocks.items[0];
        bytes += length * (parameter_type_size(ir_letter_of(type)) + needs_marks * sizeof(int32_t));
        if (bytes > MOST_TURNED_BYTES) {
            turning->accesses.count = i;
            return;
        }
        access->tile = group_array(group, "tile", type, length);
        access->marks = needs_marks ? group_array(group, "stored", IR_INT, length) : NULL;
    }
}

static void redirect_accesses(const struct turning *turning)
{
    struct ir_function *body = turning->group->body;
    add_id_parameters(body);
    struct ir_value *place = ir_add_parameter(body, IR_INT, "place");
    VEC_EACH (access, turning->accesses) {
        access.value->memory = access.tile;
        access.value->operands.items[0] = place;
        struct ir_builder builder = ir_build_before(body, access.value);
        if (access.marks)
            ir_store(&builder, access.marks, place, ir_int(&builder, 1));
    }
    simplify_function(body);
}

static bool turns(const struct turning *turning, enum ir_op op)
{
    bool has_any = false;
    VEC_EACH (access, turning->accesses)
        has_any |= access.value->op == op;
    return has_any;
}

const char *make_turned(struct group *group)
{
    struct turning turning = choose_turning(group->body);
    turning.group = group;
    group_begin(group);
    add_tiles(&turning);
    if (turns(&turning, IR_LOAD)) {
        sweep(&turning, !turning.leading, fetch_loads);
        group_wait(group);
    }
    sweep(&turning, turning.leading, run_body);
    if (turns(&turning, IR_STORE)) {
        group_wait(group);
        sweep(&turning, !turning.leading, make_stores);
    }
    ir_end(&group->out, IR_RETURN);
    redirect_accesses(&turning);
    return NULL;
}
