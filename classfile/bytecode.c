/* Decodes a method's code and checks its static constraints (JVMS 4.9.1).
 *
 * Instructions are read with their targets as code offsets; once every instruction's place is
 * known, the offsets become indices. */
#include "classfile/bytecode.h"

#include <string.h>

#include "classfile/names.h"
#include "classfile/parser.h"
#include "support/vec.h"

struct decoder {
    struct reader in;
    const struct classfile *owner;
    const struct code *code;
    uint32_t *numbers;    /* for each offset: the index of the instruction there plus one, or 0 */
    uint32_t last_target; /* the highest index that a jump or a handler leads to */
};

static const char *mnemonic(const struct instruction *instruction)
{
    return opcode_info[instruction->written].mnemonic;
}

/* ---- Operands ---- */

static int32_t read_signed(struct reader *in, bool wide)
{
    return wide ? (int16_t)reader_u2(in) : (int8_t)reader_u1(in);
}

static void set_slot(struct decoder *decoder, struct instruction *instruction, uint32_t slot)
{
    enum opcode opcode = instruction->opcode;
    bool is_pair =
        opcode == OP_LLOAD || opcode == OP_DLOAD || opcode == OP_LSTORE || opcode == OP_DSTORE;
    if (slot + is_pair >= decoder->code->max_locals)
        reader_fail(&decoder->in, instruction->pc, "%s uses local %u, but the method has only %u",
                    mnemonic(instruction), slot + is_pair, decoder->code->max_locals);
    instruction->slot = slot;
}

static uint32_t allowed_tags(enum opcode opcode)
{
    switch (opcode) {
    case OP_LDC: return LOADABLE_TAGS;
    case OP_GETSTATIC:
    case OP_PUTSTATIC:
    case OP_GETFIELD:
    case OP_PUTFIELD: return TAG(FIELDREF);
    case OP_INVOKEVIRTUAL: return TAG(METHODREF);
    case OP_INVOKESPECIAL:
    case OP_INVOKESTATIC: return METHOD_TAGS;
    case OP_INVOKEINTERFACE: return TAG(INTERFACE_METHODREF);
    case OP_INVOKEDYNAMIC: return TAG(INVOKE_DYNAMIC);
    default: return TAG(CLASS);
    }
}

static bool takes_two_slots(const struct constant *constant)
{
    if (constant->tag == CONSTANT_DYNAMIC)
        return constant->descriptor[0] == 'J' || constant->descriptor[0] == 'D';
    return constant->tag == CONSTANT_LONG || constant->tag == CONSTANT_DOUBLE;
}

/* The rules that go beyond the constant's tag. */
static bool constant_suits(const struct instruction *instruction, const struct constant *constant)
{
    switch (instruction->opcode) {
    case OP_LDC: return takes_two_slots(constant) == (instruction->written == OP_LDC2_W);
    case OP_INVOKEVIRTUAL:
    case OP_INVOKESTATIC: return constant->name[0] != '<';
    case OP_NEW: return constant->text[0] != '[';
    case OP_ANEWARRAY: return strspn(constant->text, "[") < MAX_ARRAY_DIMENSIONS;
    default: return true;
    }
}

static void set_constant(struct decoder *decoder, struct instruction *instruction, uint32_t index)
{
    instruction->constant = constants_get(&decoder->in, decoder->owner, instruction->pc, index,
                                          allowed_tags(instruction->opcode));
    if (!constant_suits(instruction, instruction->constant))
        reader_fail(&decoder->in, instruction->pc, "%s cannot take constant #%u",
                    mnemonic(instruction), index);
}

static void read_padded_constant(struct decoder *decoder, struct instruction *instruction)
{
    struct reader *in = &decoder->in;
    set_constant(decoder, instruction, reader_u2(in));
    uint32_t count = reader_u1(in);
    uint32_t zero = reader_u1(in);
    uint32_t expected = instruction->opcode == OP_INVOKEINTERFACE && !in->failed
                            ? descriptor_parameter_slots(instruction->constant->descriptor) + 1
                            : 0;
    if (count != expected || zero != 0)
        reader_fail(in, instruction->pc, "%s ends in the bytes %u and %u, not %u and 0",
                    mnemonic(instruction), count, zero, expected);
}

static void read_dimensions(struct decoder *decoder, struct instruction *instruction)
{
    struct reader *in = &decoder->in;
    set_constant(decoder, instruction, reader_u2(in));
    uint32_t dimensions = reader_u1(in);
    if (dimensions == 0 || dimensions > strspn(instruction->constant->text, "["))
        reader_fail(in, instruction->pc, "multianewarray cannot make %u dimensions of %s",
                    dimensions, instruction->constant->text);
    instruction->value = (int32_t)dimensions;
}

static void read_array_type(struct reader *in, struct instruction *instruction)
{
    instruction->value = (int32_t)reader_u1(in);
    if (instruction->value < ARRAY_TYPE_BOOLEAN || instruction->value > ARRAY_TYPE_LONG)
        reader_fail(in, instruction->pc, "unknown array type %d", instruction->value);
}

/* An offset that wraps lands outside the code, and is refused with the other bad targets. */
static uint32_t read_far_target(struct reader *in, const struct instruction *instruction)
{
    return instruction->pc + reader_u4(in);
}

static void read_default(struct reader *in, struct instruction *instruction)
{
    reader_take(in, (4 - in->offset % 4) % 4);
    instruction->target = read_far_target(in, instruction);
}

static void make_cases(struct reader *in, struct instruction *instruction, uint64_t count,
                       size_t size_in_file)
{
    if (!reader_has_room(in, count, size_in_file))
        return;
    instruction->case_count = (uint32_t)count;
    instruction->cases = ARENA_ARRAY(in->arena, struct switch_case, count);
}

static void read_table(struct reader *in, struct instruction *instruction)
{
    read_default(in, instruction);
    int64_t low = (int32_t)reader_u4(in);
    int64_t high = (int32_t)reader_u4(in);
    if (low > high) {
        reader_fail(in, instruction->pc, "tableswitch has its low key above its high key");
        return;
    }
    make_cases(in, instruction, (uint64_t)(high - low + 1), 4);
    for (uint32_t i = 0; i < instruction->case_count; i++)
        instruction->cases[i] =
            (struct switch_case){(int32_t)(low + i), read_far_target(in, instruction)};
}

static void read_lookup(struct reader *in, struct instruction *instruction)
{
    read_default(in, instruction);
    make_cases(in, instruction, reader_u4(in), 8);
    struct switch_case *cases = instruction->cases;
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        cases[i].key = (int32_t)reader_u4(in);
        cases[i].target = read_far_target(in, instruction);
        if (i > 0 && cases[i].key <= cases[i - 1].key)
            reader_fail(in, instruction->pc, "the keys of a lookupswitch do not rise");
    }
}

static void read_operands(struct decoder *decoder, struct instruction *instruction, bool wide)
{
    struct reader *in = &decoder->in;
    const struct opcode_info *info = &opcode_info[instruction->written];
    switch (info->format) {
    case FORMAT_NONE: break;
    case FORMAT_IMPLIED_VALUE: instruction->value = info->implied; break;
    case FORMAT_IMPLIED_SLOT: set_slot(decoder, instruction, (uint32_t)info->implied); break;
    case FORMAT_BYTE: instruction->value = read_signed(in, false); break;
    case FORMAT_SHORT: instruction->value = read_signed(in, true); break;
    case FORMAT_SLOT: set_slot(decoder, instruction, wide ? reader_u2(in) : reader_u1(in)); break;
    case FORMAT_INCREMENT:
        set_slot(decoder, instruction, wide ? reader_u2(in) : reader_u1(in));
        instruction->value = read_signed(in, wide);
        break;
    case FORMAT_SHORT_CONSTANT: set_constant(decoder, instruction, reader_u1(in)); break;
    case FORMAT_CONSTANT: set_constant(decoder, instruction, reader_u2(in)); break;
    case FORMAT_PADDED_CONSTANT: read_padded_constant(decoder, instruction); break;
    case FORMAT_DIMENSIONS: read_dimensions(decoder, instruction); break;
    case FORMAT_ARRAY_TYPE: read_array_type(in, instruction); break;
    case FORMAT_JUMP:
        instruction->target = instruction->pc + (uint32_t)read_signed(in, true);
        break;
    case FORMAT_FAR_JUMP: instruction->target = read_far_target(in, instruction); break;
    case FORMAT_TABLE: read_table(in, instruction); break;
    case FORMAT_LOOKUP: read_lookup(in, instruction); break;
    }
}

static struct instruction read_instruction(struct decoder *decoder)
{
    struct reader *in = &decoder->in;
    struct instruction instruction = {.pc = (uint32_t)in->offset};
    uint32_t written = reader_u1(in);
    bool wide = written == OP_WIDE;
    if (wide)
        written = reader_u1(in);
    if (written >= OPCODE_COUNT) {
        reader_fail(in, instruction.pc, "unknown opcode 0x%02x", written);
        return instruction;
    }
    const struct opcode_info *info = &opcode_info[written];
    if (wide && info->format != FORMAT_SLOT && info->format != FORMAT_INCREMENT)
        reader_fail(in, instruction.pc, "%s has no wide form", info->mnemonic);
    instruction.written = written;
    instruction.opcode = info->general;
    read_operands(decoder, &instruction, wide);
    return instruction;
}

static void read_instructions(struct decoder *decoder, struct bytecode *bytecode)
{
    struct reader *in = &decoder->in;
    VEC(struct instruction) instructions = {0};
    while (in->offset < in->end && !in->failed) {
        decoder->numbers[in->offset] = instructions.count + 1;
        VEC_PUSH(in->arena, instructions, read_instruction(decoder));
    }
    bytecode->instructions = instructions.items;
    bytecode->count = instructions.count;
}

/* ---- From offsets to indices ---- */

static uint32_t index_at(struct decoder *decoder, uint32_t pc, size_t named_at, const char *what)
{
    if (pc < decoder->code->length && decoder->numbers[pc] != 0)
        return decoder->numbers[pc] - 1;
    reader_fail(&decoder->in, named_at, "%s refers to offset %d, where no instruction starts", what,
                (int32_t)pc);
    return 0;
}

static uint32_t target_at(struct decoder *decoder, uint32_t pc, size_t named_at, const char *what)
{
    uint32_t index = index_at(decoder, pc, named_at, what);
    if (index > decoder->last_target)
        decoder->last_target = index;
    return index;
}

static void link_jump(struct decoder *decoder, struct instruction *jump)
{
    if (!opcode_has_target(jump->opcode))
        return;
    jump->target = target_at(decoder, jump->target, jump->pc, mnemonic(jump));
    for (uint32_t i = 0; i < jump->case_count; i++)
        jump->cases[i].target = target_at(decoder, jump->cases[i].target, jump->pc, mnemonic(jump));
}

static void link_ranges(struct decoder *decoder, struct bytecode *bytecode)
{
    static const char what[] = "an exception handler";
    const struct code *code = decoder->code;
    bytecode->range_count = code->handler_count;
    bytecode->ranges = ARENA_ARRAY(decoder->in.arena, struct protected_range, code->handler_count);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const struct exception_handler *handler = &code->handlers[i];
        size_t offset = code->length + 2 + (size_t)i * 8; /* the table follows the code */
        struct protected_range *range = &bytecode->ranges[i];
        range->start = index_at(decoder, handler->start_pc, offset, what);
        range->end = handler->end_pc == code->length
                         ? bytecode->count
                         : index_at(decoder, handler->end_pc, offset, what);
        range->handler = target_at(decoder, handler->handler_pc, offset, what);
        range->catch_type = handler->catch_type;
    }
}

static void assign_lines(const struct code *code, struct bytecode *bytecode)
{
    uint32_t next = 0;
    uint32_t line = 0;
    for (uint32_t i = 0; i < bytecode->count; i++) {
        while (next < code->line_count &&
               code->lines[next].start_pc <= bytecode->instructions[i].pc)
            line = code->lines[next++].line;
        bytecode->instructions[i].line = line;
    }
}

/* ---- The end of the code ---- */

/* Older compilers leave unreachable instructions after the last return, which the JVM accepts. */
static void drop_dead_tail(struct decoder *decoder, struct bytecode *bytecode)
{
    uint32_t count = bytecode->count;
    while (count > 0 && opcode_falls_through(bytecode->instructions[count - 1].opcode))
        count--;
    if (decoder->last_target >= count) {
        reader_fail(&decoder->in, decoder->code->length, "control runs off the end of the code");
        return;
    }
    bytecode->count = count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bytecode->range_count; i++) {
        struct protected_range range = bytecode->ranges[i];
        range.end = range.end < count ? range.end : count;
        if (range.start < range.end)
            bytecode->ranges[kept++] = range;
    }
    bytecode->range_count = kept;
}

bool bytecode_decode(struct arena *arena, const struct classfile *owner, const struct code *code,
                     struct bytecode *bytecode, struct classfile_error *error)
{
    struct decoder decoder = {
        .in = {.arena = arena,
               .bytes = code->bytes,
               .end = code->length,
               .origin = code->file_offset,
               .region = "the last instruction",
               .error = error},
        .owner = owner,
        .code = code,
        .numbers = ARENA_ARRAY(arena, uint32_t, code->length),
    };
    read_instructions(&decoder, bytecode);
    if (decoder.in.failed)
        return false;
    for (uint32_t i = 0; i < bytecode->count; i++)
        link_jump(&decoder, &bytecode->instructions[i]);
    link_ranges(&decoder, bytecode);
    assign_lines(code, bytecode);
    drop_dead_tail(&decoder, bytecode);
    return !decoder.in.failed;
}
