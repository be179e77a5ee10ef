/* JaCoCo starts each method by fetching its class's array of flags into a local of its own, and
 * sets one flag at each probe:
 *
 *     invokestatic $jacocoInit    or    ldc $jacocoData; checkcast [Z
 *     astore 4
 *     ...
 *     aload 4; bipush 17; iconst_1; bastore
 *
 * The array comes from JaCoCo's agent, and the program never reads it. */
#include "classfile/bytecode.h"
#include "support/text.h"

enum { PROBE_LENGTH = 4 };

/* How many instructions fetch and store the flags, or 0. */
static uint32_t prologue_length(const struct bytecode *bytecode)
{
    const struct instruction *first = bytecode->instructions;
    uint32_t length = 0;
    if (first->opcode == OP_INVOKESTATIC && text_equal(first->constant->name, "$jacocoInit"))
        length = 2;
    else if (first->opcode == OP_LDC && first->constant->tag == CONSTANT_DYNAMIC &&
             text_equal(first->constant->name, "$jacocoData") && first[1].opcode == OP_CHECKCAST)
        length = 3;
    return length > 0 && first[length - 1].opcode == OP_ASTORE ? length : 0;
}

/* Control never runs off the last instruction, so no pattern can reach past it. */
static bool is_probe(const struct instruction *at, uint32_t flags)
{
    return at[0].opcode == OP_ALOAD && at[0].slot == flags &&
           (at[1].opcode == OP_SIPUSH || at[1].opcode == OP_LDC) && at[2].opcode == OP_SIPUSH &&
           at[3].opcode == OP_BASTORE;
}

static void renumber(struct bytecode *bytecode, const uint32_t *places)
{
    for (uint32_t i = 0; i < bytecode->count; i++) {
        struct instruction *jump = &bytecode->instructions[i];
        if (opcode_has_target(jump->opcode))
            jump->target = places[jump->target];
        for (uint32_t k = 0; k < jump->case_count; k++)
            jump->cases[k].target = places[jump->cases[k].target];
    }
    for (uint32_t i = 0; i < bytecode->range_count; i++) {
        struct protected_range *range = &bytecode->ranges[i];
        *range = (struct protected_range){places[range->start], places[range->end],
                                          places[range->handler], range->catch_type};
    }
}

void bytecode_drop_probes(struct arena *arena, struct bytecode *bytecode)
{
    uint32_t to_drop = prologue_length(bytecode);
    if (to_drop == 0)
        return;
    struct instruction *instructions = bytecode->instructions;
    uint32_t flags = instructions[to_drop - 1].slot;
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, bytecode->count + 1);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bytecode->count; i++) {
        places[i] = kept;
        if (to_drop == 0 && is_probe(&instructions[i], flags))
            to_drop = PROBE_LENGTH;
        if (to_drop > 0)
            to_drop--;
        else
            instructions[kept++] = instructions[i];
    }
    places[bytecode->count] = kept;
    bytecode->count = kept;
    renumber(bytecode, places);
}
