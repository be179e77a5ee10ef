/* A method's code as a list of checked instructions (JVMS chapter 6). The result lives in the
 * arena. Operand types and stack depths are left to whoever interprets the instructions. */
#ifndef CLASSFILE_BYTECODE_H
#define CLASSFILE_BYTECODE_H

#include "classfile/classfile.h"
#include "classfile/opcodes.h"

struct switch_case {
    int32_t key;
    uint32_t target;
};

/* Targets are indices into the instruction list. */
struct instruction {
    /* Short and wide forms are folded into the general one: iload_1 is OP_ILOAD, every iconst and
     * bipush is OP_SIPUSH, ldc_w and ldc2_w are OP_LDC, goto_w is OP_GOTO, jsr_w is OP_JSR, and
     * tableswitch is OP_LOOKUPSWITCH. OP_WIDE never appears. */
    enum opcode opcode;
    enum opcode written; /* as it stands in the file, after any wide prefix */
    uint32_t pc;
    uint32_t line;   /* or 0 */
    uint32_t slot;   /* of a local; it and its second half are below max_locals */
    int32_t value;   /* pushed, added by iinc, newarray's type code, multianewarray's dimensions */
    uint32_t target; /* of a jump, or a switch's default */
    const struct constant *constant; /* of a kind that suits the opcode */
    struct switch_case *cases;       /* by rising key */
    uint32_t case_count;
};

/* Instructions start up to but not including end. */
struct protected_range {
    uint32_t start, end, handler;
    const char *catch_type; /* NULL catches everything */
};

struct bytecode {
    struct instruction *instructions; /* at least one; control never runs off the last */
    uint32_t count;
    struct protected_range *ranges; /* in the order in which they are tried */
    uint32_t range_count;
};

static inline bool opcode_falls_through(enum opcode opcode)
{
    return opcode != OP_GOTO && opcode != OP_RET && opcode != OP_LOOKUPSWITCH &&
           opcode != OP_ATHROW && (opcode < OP_IRETURN || opcode > OP_RETURN);
}

static inline bool opcode_has_target(enum opcode opcode)
{
    return opcode_info[opcode].format == FORMAT_JUMP || opcode_info[opcode].format == FORMAT_LOOKUP;
}

bool bytecode_decode(struct arena *arena, const struct classfile *owner, const struct code *code,
                     struct bytecode *bytecode, struct classfile_error *error);

/* Removes the instructions with which JaCoCo records coverage, if there are any. */
void bytecode_drop_probes(struct arena *arena, struct bytecode *bytecode);

#endif
