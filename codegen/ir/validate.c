#include "codegen/ir/validate.h"

#include <assert.h>
#include <stdio.h>

#include "codegen/ir/flow.h"
#include "codegen/ir/fold.h"
#include "codegen/ir/print.h"

static uint32_t occurrences(const ir_blocks *blocks, const struct ir_block *wanted)
{
    uint32_t count = 0;
    VEC_EACH (block, *blocks)
        count += block == wanted;
    return count;
}

static bool has_right_successors(const struct ir_block *block)
{
    switch (block->last->op) {
    case IR_JUMP: return block->successors.count == 1;
    case IR_BRANCH: return block->successors.count == 2;
    case IR_SWITCH:
        VEC_EACH (one, *block->last->cases) {
            if (one.successor >= block->successors.count)
                return false;
        }
        return block->successors.count > 0;
    default: return block->successors.count == 0;
    }
}

static const char *check_edges(const struct ir_block *block)
{
    if (!block->last || !ir_has_trait(block->last, IR_ENDS))
        return "a block has no terminator";
    if (!has_right_successors(block))
        return "the successors do not suit the terminator";
    if ((block->id == 0) != (block->predecessors.count == 0))
        return "the entry, and no other block, must be without predecessors";
    VEC_EACH (successor, block->successors) {
        if (occurrences(&successor->predecessors, block) != 1)
            return "an edge is not known exactly once to its target";
    }
    VEC_EACH (predecessor, block->predecessors) {
        if (occurrences(&predecessor->successors, block) != 1)
            return "an edge is not known exactly once to its source";
    }
    return NULL;
}

static bool operands_have_type(const struct ir_value *value, uint32_t from, enum ir_type type)
{
    for (uint32_t i = from; i < value->operands.count; i++) {
        if (value->operands.items[i]->type != type)
            return false;
    }
    return true;
}

static bool suits_signature(const struct ir_function *function, const struct ir_value *value)
{
    const struct ir_function *callee = value->op == IR_CALL ? value->callee : NULL;
    if (value->operands.count != (callee ? callee->parameters.count : function->results.count))
        return false;
    for (uint32_t i = 0; i < value->operands.count; i++) {
        enum ir_type type = callee ? callee->parameters.items[i]->type : function->results.items[i];
        if (value->operands.items[i]->type != type)
            return false;
    }
    return true;
}

static bool is_well_typed(const struct ir_function *function, const struct ir_value *value)
{
    enum ir_type first = value->operands.count ? value->operands.items[0]->type : IR_VOID;
    enum ir_type mask = ir_vector(IR_BOOL, ir_lane_count(value->type));
    switch (value->op) {
    case IR_SHL:
    case IR_SHR:
    case IR_USHR:
        return first == value->type &&
               (operands_have_type(value, 1, IR_INT) ||
                (ir_is_vector(first) && operands_have_type(value, 1, first)));
    case IR_SELECT:
        return (first == IR_BOOL || first == mask) && operands_have_type(value, 1, value->type);
    case IR_SPLAT: return ir_is_vector(value->type) && first == ir_element(value->type);
    case IR_BRANCH:
    case IR_CHECK: return first == IR_BOOL;
    case IR_SWITCH:
    case IR_LOAD_WORD:
    case IR_ADDRESS:
    case IR_LOAD_LANES:
    case IR_STORE_LANES:
    case IR_LOAD_SPACED:
    case IR_GATHER:
    case IR_SCATTER: return first == IR_INT;
    case IR_NARROW: return first == value->type && ir_element(first) == IR_INT;
    case IR_LOAD: return ir_is_integer(first) && value->type == ir_type_of(value->memory->element);
    case IR_STORE:
    case IR_ATOMIC:
        return ir_is_integer(first) && value->memory->written &&
               operands_have_type(value, 1, ir_type_of(value->memory->element));
    case IR_CALL:
    case IR_RETURN: return suits_signature(function, value);
    case IR_RESULT:
        return value->previous &&
               (value->previous == value->operands.items[0] || value->previous->op == IR_RESULT);
    default:
        if (ir_is_comparison(value->op))
            return value->type == ir_vector(IR_BOOL, ir_lane_count(first)) &&
                   operands_have_type(value, 1, first);
        if (value->op == IR_PHI || (value->op >= IR_ADD && value->op <= IR_NOT))
            return operands_have_type(value, 0, value->type);
        return true;
    }
}

static bool is_available(const struct ir_function *function, const struct ir_value *value,
                         const struct ir_block *block, const bool *seen)
{
    if (!value->block)
        return ir_has_trait(value, IR_LEAF) && !value->replacement;
    uint32_t id = value->block->id;
    return id < function->blocks.count && function->blocks.items[id] == value->block &&
           ir_dominates(value->block, block) && (!seen || seen[value->id]);
}

static const char *check_instruction(const struct ir_function *function,
                                     const struct ir_value *value, const bool *seen)
{
    const struct ir_block *block = value->block;
    bool phi = value->op == IR_PHI;
    int expected = phi ? (int)block->predecessors.count : ir_ops[value->op].operand_count;
    if (expected != IR_ANY && (uint32_t)expected != value->operands.count)
        return "wrong number of operands";
    if (phi && value->previous && value->previous->op != IR_PHI)
        return "a phi is not at the start of its block";
    if (value->next && ir_has_trait(value, IR_ENDS))
        return "a terminator is not at the end of its block";
    for (uint32_t i = 0; i < value->operands.count; i++) {
        const struct ir_block *use = phi ? block->predecessors.items[i] : block;
        if (!is_available(function, value->operands.items[i], use, phi ? NULL : seen))
            return "an operand's definition does not dominate its use";
    }
    return is_well_typed(function, value) ? NULL : "the operands do not suit the operation";
}

const char *ir_validate(const struct ir_function *function)
{
    bool *seen = ARENA_ARRAY(function->arena, bool, function->value_count);
    VEC_EACH (block, function->blocks) {
        const char *broken = check_edges(block);
        if (broken)
            return text_format(function->arena, "b%u: %s", block->id, broken);
        IR_EACH (value, block) {
            broken = value->block == block ? check_instruction(function, value, seen)
                                           : "an instruction does not know its block";
            if (broken) {
                return text_format(function->arena, "b%u, %s %%%u: %s", block->id,
                                   ir_ops[value->op].name, value->id, broken);
            }
            seen[value->id] = true;
        }
    }
    return NULL;
}

#ifdef BC2CL_VALIDATE_IR
enum { VALIDATING = true };
#else
enum { VALIDATING = false };
#endif

void ir_assert_valid(const struct ir_function *function, const char *after_pass)
{
    const char *broken = VALIDATING ? ir_validate(function) : NULL;
    if (broken) {
        struct text listing = {.arena = function->arena};
        ir_print_function(&listing, function);
        (void)fprintf(stderr, "%sinvalid after %s: %s\n", listing.bytes, after_pass, broken);
    }
    assert(!broken);
}

void ir_assert_program_valid(const struct ir_program *program, const char *after_pass)
{
    VEC_EACH (function, program->functions)
        ir_assert_valid(function, after_pass);
}
