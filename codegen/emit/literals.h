/* Constants as C literals that have exactly their bits. */
#ifndef CODEGEN_EMIT_LITERALS_H
#define CODEGEN_EMIT_LITERALS_H

#include "codegen/emit/syntax.h"

enum literal_style {
    LITERAL_PLAIN,
    LITERAL_UNSIGNED,
    LITERAL_MASK, /* a pattern of bits, signed or not */
};

/* The style only matters to integers. */
struct c_expression *literal_of(struct arena *arena, enum ir_type type, uint64_t bits,
                                enum literal_style style);

#endif
