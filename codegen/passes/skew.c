/* A GPU stores fastest when a warp's elements start at a multiple of its width. They do not where a
 * kernel visits the inside of a grid, or rows of odd length:
 *
 *     next[(y + 1) * n + x + 1] = ...
 *
 * So the threads of a group take its work-items in a rotated order, which leaves only the first
 * warp astride. Any rotation gives the same results, so the offset need not be exact. */
#include "codegen/passes/skew.h"

enum { WARP = 32, DEEPEST_INDEX = 8 };

static bool has_id_as_term(const struct ir_value *index, int depth)
{
    if (index->op == IR_GLOBAL_ID)
        return index->index == 0;
    if (depth == 0 || (index->op != IR_ADD && index->op != IR_SUB))
        return false;
    return has_id_as_term(ir_operand(index, 0), depth - 1) ||
           (index->op == IR_ADD && has_id_as_term(ir_operand(index, 1), depth - 1));
}

/* The value for a work-item with these ids; NULL if it takes more than a little arithmetic. */
static struct ir_value *value_at(struct ir_builder *out, const struct ir_value *value,
                                 struct ir_value *const *ids, int depth)
{
    switch (value->op) {
    case IR_CONSTANT: return ir_constant(out->function, value->type, value->bits);
    case IR_INPUT: return ir_input_value(out->function, value->input);
    case IR_GLOBAL_ID: return ids[value->index];
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_SHL: break;
    default: return NULL;
    }
    struct ir_value *left = depth > 0 ? value_at(out, ir_operand(value, 0), ids, depth - 1) : NULL;
    struct ir_value *right = left ? value_at(out, ir_operand(value, 1), ids, depth - 1) : NULL;
    return right ? ir_binary(out, value->op, left, right) : NULL;
}

struct ir_value *skew_of_stores(struct ir_builder *out, const struct ir_function *body,
                                struct ir_value *id_y, struct ir_value *id_z)
{
    struct ir_value *const ids[] = {ir_int(out, 0), id_y, id_z};
    IR_EACH_IN_FUNCTION (store, body) {
        if (store->op != IR_STORE || ir_operand(store, 0)->type != IR_INT ||
            !has_id_as_term(ir_operand(store, 0), DEEPEST_INDEX))
            continue;
        struct ir_value *offset = value_at(out, ir_operand(store, 0), ids, DEEPEST_INDEX);
        if (!offset)
            return NULL;
        struct ir_value *skew = ir_binary(out, IR_AND, offset, ir_int(out, WARP - 1));
        return skew->op == IR_CONSTANT && skew->bits == 0 ? NULL : skew;
    }
    return NULL;
}
