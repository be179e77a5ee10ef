/* The instructions on primitives and locals. The JVM numbers them in runs over int, long, float,
 * double and reference, so an opcode's offset in its run gives the type. */
#include <string.h>

#include "codegen/lift/lifter.h"

static bool within(enum opcode opcode, enum opcode first, enum opcode last)
{
    return opcode >= first && opcode <= last;
}

static enum ir_type type_at(uint32_t offset)
{
    return (enum ir_type)(IR_INT + offset);
}

static struct ir_value *small_constant(struct lifter *lifter, enum opcode opcode)
{
    struct ir_function *function = lifter->out.function;
    if (opcode <= OP_LCONST_1)
        return ir_constant(function, IR_LONG, opcode - OP_LCONST_0);
    if (opcode <= OP_FCONST_2) {
        float number = (float)(opcode - OP_FCONST_0);
        uint32_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        return ir_constant(function, IR_FLOAT, bits);
    }
    double number = opcode - OP_DCONST_0;
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ir_constant(function, IR_DOUBLE, bits);
}

static struct ir_value *lift_operator(struct lifter *lifter, enum opcode opcode)
{
    static const enum ir_op numeric[] = {IR_ADD, IR_SUB, IR_MUL, IR_DIV, IR_REM, IR_NEG};
    static const enum ir_op bitwise[] = {IR_SHL, IR_SHR, IR_USHR, IR_AND, IR_OR, IR_XOR};
    struct ir_builder *out = &lifter->out;
    bool is_bitwise = opcode >= OP_ISHL;
    uint32_t offset = opcode - (is_bitwise ? OP_ISHL : OP_IADD);
    enum ir_op op = is_bitwise ? bitwise[offset / 2] : numeric[offset / 4];
    enum ir_type type = type_at(offset % (is_bitwise ? 2 : 4));

    struct ir_value *right = lifter_pop(lifter, within(opcode, OP_ISHL, OP_LUSHR) ? IR_INT : type);
    if (op == IR_NEG)
        return ir_unary(out, op, right);
    struct ir_value *left = lifter_pop(lifter, type);
    if ((op == IR_DIV || op == IR_REM) && ir_is_integer(type)) {
        lift_check(lifter, (struct ir_check){.kind = FAULT_DIVISOR},
                   ir_binary(out, IR_NE, right, ir_zero(out, type)), NULL, NULL);
    }
    return ir_binary(out, op, left, right);
}

static struct ir_value *lift_conversion(struct lifter *lifter, enum opcode opcode)
{
    if (opcode >= OP_I2B) {
        return ir_emit_indexed(&lifter->out, IR_NARROW, IR_INT, lifter_pop(lifter, IR_INT),
                               (uint32_t) "BCS"[opcode - OP_I2B]);
    }
    /* From each of the four types, to each of the three others. */
    uint32_t from = (opcode - OP_I2L) / 3;
    uint32_t to = (opcode - OP_I2L) % 3;
    return ir_convert(&lifter->out, type_at(to + (to >= from)), lifter_pop(lifter, type_at(from)));
}

static struct ir_value *lift_comparison(struct lifter *lifter, enum opcode opcode)
{
    struct ir_builder *out = &lifter->out;
    enum ir_type type = opcode == OP_LCMP ? IR_LONG : opcode <= OP_FCMPG ? IR_FLOAT : IR_DOUBLE;
    int if_unordered = opcode == OP_FCMPG || opcode == OP_DCMPG ? 1 : -1;
    struct ir_value *right = lifter_pop(lifter, type);
    struct ir_value *left = lifter_pop(lifter, type);
    struct ir_value *unless_ordered = ir_select(out, ir_binary(out, IR_EQ, left, right),
                                                ir_int(out, 0), ir_int(out, if_unordered));
    struct ir_value *ordered = ir_binary(out, if_unordered > 0 ? IR_LT : IR_GT, left, right);
    struct ir_value *result = ir_select(out, ordered, ir_int(out, -if_unordered), unless_ordered);
    lifter->comparison = (struct comparison){result, left, right, if_unordered};
    return result;
}

static void lift_increment(struct lifter *lifter, const struct instruction *instruction)
{
    struct ir_builder *out = &lifter->out;
    struct ir_value *old = lifter_load(lifter, instruction->slot, IR_INT);
    enum ir_op op = instruction->value < 0 ? IR_SUB : IR_ADD;
    struct ir_value *step = ir_int(out, op == IR_SUB ? -instruction->value : instruction->value);
    lifter_store(lifter, instruction->slot, ir_binary(out, op, old, step));
}

static void lift_store(struct lifter *lifter, const struct instruction *instruction)
{
    /* astore also takes the return address of a jsr, which is an int here. */
    enum opcode opcode = instruction->opcode;
    bool takes_address = opcode == OP_ASTORE && lifter->has_subroutines &&
                         lifter->stack.count > 0 && VEC_LAST(lifter->stack)->type == IR_INT;
    lifter_store(lifter, instruction->slot,
                 lifter_pop(lifter, takes_address ? IR_INT : type_at(opcode - OP_ISTORE)));
}

bool lift_arithmetic(struct lifter *lifter, const struct instruction *instruction)
{
    enum opcode opcode = instruction->opcode;
    if (opcode == OP_SIPUSH)
        lifter_push(lifter, ir_int(&lifter->out, instruction->value));
    else if (within(opcode, OP_LCONST_0, OP_DCONST_1))
        lifter_push(lifter, small_constant(lifter, opcode));
    else if (within(opcode, OP_ILOAD, OP_ALOAD))
        lifter_push(lifter, lifter_load(lifter, instruction->slot, type_at(opcode - OP_ILOAD)));
    else if (within(opcode, OP_ISTORE, OP_ASTORE))
        lift_store(lifter, instruction);
    else if (within(opcode, OP_POP, OP_SWAP))
        lifter_shuffle(lifter, opcode);
    else if (within(opcode, OP_IADD, OP_LXOR))
        lifter_push(lifter, lift_operator(lifter, opcode));
    else if (opcode == OP_IINC)
        lift_increment(lifter, instruction);
    else if (within(opcode, OP_I2L, OP_I2S))
        lifter_push(lifter, lift_conversion(lifter, opcode));
    else if (within(opcode, OP_LCMP, OP_DCMPG))
        lifter_push(lifter, lift_comparison(lifter, opcode));
    else
        return opcode == OP_NOP;
    return true;
}
