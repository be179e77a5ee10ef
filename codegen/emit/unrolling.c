#include "codegen/emit/unrolling.h"

#include "codegen/ir/flow.h"
#include "codegen/ir/trips.h"

/* In instructions. */
enum { LARGEST_UNROLLED = 256, SIZE_OF_A_HELPER = 24 };

static uint32_t size_of(const struct ir_value *value)
{
    switch (value->op) {
    case IR_READ_ROWS:
    case IR_WRITE_ROWS:
    case IR_CALL: return LARGEST_UNROLLED;
    case IR_BUILTIN:
    case IR_LOAD_SPACED:
    case IR_GATHER:
    case IR_SCATTER:
    case IR_REPORT: return SIZE_OF_A_HELPER;
    default: return 1;
    }
}

bool is_worth_unrolling(const struct ir_function *function, const struct ir_block *header)
{
    uint64_t trips = ir_most_trips(header);
    uint64_t size = 0;
    for (uint32_t i = header->id; i < function->blocks.count && size <= LARGEST_UNROLLED; i++) {
        const struct ir_block *block = function->blocks.items[i];
        if (!ir_in_loop(block, header))
            continue;
        IR_EACH (value, block)
            size += trips * (block->loop == header ? size_of(value) : LARGEST_UNROLLED);
    }
    return size <= LARGEST_UNROLLED;
}
