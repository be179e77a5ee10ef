/* The instruction table as data. */
#include "classfile/opcodes.h"

#define AS_INFO(id, value, mnemonic, format, general, implied) \
    [value] = {mnemonic, FORMAT_##format, OP_##general, implied},
const struct opcode_info opcode_info[OPCODE_COUNT] = {OPCODES(AS_INFO)};

char array_type_letter(enum array_type type)
{
    return "ZCFDBSIJ"[type - ARRAY_TYPE_BOOLEAN];
}
