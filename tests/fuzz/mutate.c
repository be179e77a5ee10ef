/* A class file holds no offsets into itself, so a part can grow if the lengths around it are put
 * right. Code grows only at its end, where no jump or table has to move. */
#include "tests/fuzz/mutate.h"

#include <string.h>

#include "classfile/bytecode.h"
#include "support/vec.h"
#include "tests/fuzz/fuzzer.h"

/* Distances back from a method's code, where Code is its first attribute. */
enum { TO_CODE_LENGTH = 4, TO_MAX_STACK = 8, TO_ATTRIBUTE_LENGTH = 12, TO_ACCESS = 22 };
enum { JUMP_SIZE = 3, HANDLER_SIZE = 8 };

struct mutation {
    struct text *file;
    unsigned *seed;
    const struct classfile *class;
    const struct code *code; /* of one of its methods */
    struct bytecode bytecode;
};

/* Whole instructions, as offsets into the code. */
struct run {
    uint32_t start, end;
};

static uint32_t below(const struct mutation *mutation, size_t limit)
{
    return (uint32_t)((size_t)rand_r(mutation->seed) % limit);
}

/* ---- Bytes ---- */

static uint8_t *byte_at(const struct mutation *mutation, size_t offset)
{
    return (uint8_t *)mutation->file->bytes + offset;
}

static uint8_t *code_at(const struct mutation *mutation, uint32_t pc)
{
    return byte_at(mutation, mutation->code->file_offset + pc);
}

static uint32_t get(const uint8_t *at, int size)
{
    return size ? get(at, size - 1) << 8 | at[size - 1] : 0;
}

static void put(uint8_t *at, int size, uint32_t number)
{
    for (; size-- > 0; number >>= 8)
        at[size] = (uint8_t)number;
}

static void splice(struct text *file, size_t offset, size_t removed, const void *bytes, size_t size)
{
    struct text changed = {.arena = file->arena};
    text_append_bytes(&changed, file->bytes, offset);
    text_append_bytes(&changed, bytes, size);
    text_append_bytes(&changed, file->bytes + offset + removed, file->length - offset - removed);
    *file = changed;
}

static void change_bytes(struct mutation *mutation)
{
    struct text *file = mutation->file;
    if (file->length > 0)
        file->length = LLVMFuzzerMutate((uint8_t *)file->bytes, file->length, file->length);
}

/* ---- Constants ---- */

/* The index of some constant with the tag, or of any if there is none. */
static uint32_t some_constant(const struct mutation *mutation, enum constant_tag tag)
{
    uint32_t count = mutation->class->constant_count;
    uint32_t index = below(mutation, count);
    for (uint32_t left = count; left > 0 && mutation->class->constants[index].tag != tag; left--)
        index = (index + 1) % count;
    return index;
}

/* Where the constant's tag is. */
static size_t constant_offset(const struct mutation *mutation, uint32_t index)
{
    size_t offset = 10;
    for (uint32_t i = 1; i < index; i++) {
        const struct constant *constant = &mutation->class->constants[i];
        switch (constant->tag) {
        case CONSTANT_NONE: break;
        case CONSTANT_UTF8: offset += 3 + strlen(constant->text); break;
        case CONSTANT_LONG:
        case CONSTANT_DOUBLE: offset += 9; break;
        case CONSTANT_METHOD_HANDLE: offset += 4; break;
        default: offset += constant->text || constant->tag == CONSTANT_METHOD_TYPE ? 3 : 5;
        }
    }
    return offset;
}

static const char *some_text(const struct mutation *mutation, const char *old)
{
    static const char *const telling[] = {"*/ x /*",
                                          "a\\\n#b",
                                          "?\?/",
                                          "kernel",
                                          "get_global_id",
                                          "M_PI",
                                          "\xc0\x80",
                                          "-D x",
                                          "val$",
                                          "this$0",
                                          "a_$local$",
                                          "a_$constant$",
                                          "a_$private$9",
                                          "<init>",
                                          "clone",
                                          "perClass$copy",
                                          "value",
                                          "run",
                                          "I",
                                          "J",
                                          "Z",
                                          "[I",
                                          "[[F",
                                          "[Ljava/lang/Object;",
                                          "Ljava/lang/Object;",
                                          "()V",
                                          "java/lang/Object",
                                          "java/lang/Throwable",
                                          "java/lang/RuntimeException",
                                          "java/lang/String",
                                          "java/lang/Class",
                                          "java/lang/Integer",
                                          "java/lang/Enum",
                                          "com/aparapi/Kernel",
                                          "bc2cl/device/Intrinsics",
                                          "bc2cl/device/OpenCL",
                                          "java/util/concurrent/atomic/AtomicInteger"};
    if (below(mutation, 3) == 0)
        return telling[below(mutation, COUNT_OF(telling))];
    if (below(mutation, 2) == 0)
        return mutation->class->constants[some_constant(mutation, CONSTANT_UTF8)].text;
    size_t length = strlen(old);
    char *text = memcpy(arena_array(mutation->file->arena, length + 9, 1), old, length + 1);
    text[LLVMFuzzerMutate((uint8_t *)text, length, length + 8)] = '\0';
    return text;
}

static void change_text(struct mutation *mutation)
{
    uint32_t index = some_constant(mutation, CONSTANT_UTF8);
    const char *old = mutation->class->constants[index].text;
    const char *text = some_text(mutation, old);
    size_t offset = constant_offset(mutation, index);
    put(byte_at(mutation, offset + 1), 2, (uint32_t)strlen(text));
    splice(mutation->file, offset + 3, strlen(old), text, strlen(text));
}

static uint32_t edge_number(const struct mutation *mutation)
{
    uint32_t near_power = (1U << below(mutation, 32)) + below(mutation, 3) - 1;
    return below(mutation, 2) ? near_power : 0 - near_power;
}

/* Changes a number, or makes a constant refer to another of the right kind. */
static void change_constant(struct mutation *mutation)
{
    uint32_t index = 1 + below(mutation, mutation->class->constant_count - 1);
    enum constant_tag tag = mutation->class->constants[index].tag;
    size_t size = constant_offset(mutation, index + 1) - constant_offset(mutation, index);
    uint8_t *contents = byte_at(mutation, constant_offset(mutation, index) + 1);
    if (tag <= CONSTANT_UTF8)
        return;
    if (tag <= CONSTANT_DOUBLE) {
        put(contents + (size > 5 && below(mutation, 2) ? 4 : 0), 4, edge_number(mutation));
        return;
    }
    uint8_t *reference = size == 5 && below(mutation, 2) ? contents : contents + size - 3;
    uint32_t old = get(reference, 2) % mutation->class->constant_count;
    put(reference, 2, some_constant(mutation, mutation->class->constants[old].tag));
    if (tag == CONSTANT_METHOD_HANDLE && below(mutation, 2))
        *contents = (uint8_t)(REF_GET_FIELD + below(mutation, REF_INVOKE_INTERFACE));
}

/* Of the class, a field or a method. */
static void change_access(struct mutation *mutation)
{
    const struct classfile *class = mutation->class;
    size_t offset = constant_offset(mutation, class->constant_count);
    uint32_t field = below(mutation, class->field_count + 1);
    if (field > 0) /* right as long as no field has an attribute */
        offset += 10 + 2 * (size_t) class->interface_count + 8 * ((size_t)field - 1);
    if (below(mutation, 2))
        offset = mutation->code->file_offset - TO_ACCESS;
    uint8_t *access = byte_at(mutation, offset);
    put(access, 2, get(access, 2) ^ 1U << below(mutation, 15));
}

static void change_superclass(struct mutation *mutation)
{
    size_t offset = constant_offset(mutation, mutation->class->constant_count);
    put(byte_at(mutation, offset + 4), 2, some_constant(mutation, CONSTANT_CLASS));
}

/* ---- Instructions ---- */

static const struct instruction *some_instruction(const struct mutation *mutation)
{
    return &mutation->bytecode.instructions[below(mutation, mutation->bytecode.count)];
}

/* Where a line starts, the operand stack is mostly empty. */
static uint32_t some_place(const struct mutation *mutation)
{
    const struct code *code = mutation->code;
    return code->line_count > 0 && below(mutation, 8) > 0
               ? code->lines[below(mutation, code->line_count)].start_pc
               : some_instruction(mutation)->pc;
}

static struct run some_run(const struct mutation *mutation)
{
    struct run run = {some_place(mutation), mutation->code->length};
    for (int tries = 0; tries < 8; tries++) {
        uint32_t end = some_place(mutation);
        run.end = end > run.start && end < run.end ? end : run.end;
    }
    return run;
}

/* Opcodes that are near each other, or four apart, tend to take the same operands. */
static void change_opcode(struct mutation *mutation)
{
    const struct instruction *instruction = some_instruction(mutation);
    for (int tries = 0; tries < 16; tries++) {
        uint32_t step = (1 + below(mutation, 5)) * (below(mutation, 2) ? 4 : 1);
        uint32_t opcode = instruction->written + (below(mutation, 2) ? step : 0 - step);
        opcode = below(mutation, 8) ? opcode : below(mutation, OPCODE_COUNT);
        if (opcode < OPCODE_COUNT &&
            opcode_info[opcode].format == opcode_info[instruction->written].format) {
            *code_at(mutation, instruction->pc) = (uint8_t)opcode;
            return;
        }
    }
}

/* A constant that leaves the types on the stack as they were, if one is soon found. */
static uint32_t like_constant(const struct mutation *mutation, const struct constant *old)
{
    uint32_t index = some_constant(mutation, old->tag);
    for (int tries = 0; old->descriptor && tries < 4; tries++) {
        if (text_equal(mutation->class->constants[index].descriptor, old->descriptor))
            break;
        index = some_constant(mutation, old->tag);
    }
    return index;
}

static void change_operand(struct mutation *mutation)
{
    const struct instruction *instruction = some_instruction(mutation);
    uint8_t *at = code_at(mutation, instruction->pc);
    switch (opcode_info[instruction->written].format) {
    case FORMAT_BYTE: put(at + 1, 1, edge_number(mutation)); break;
    case FORMAT_SHORT: put(at + 1, 2, edge_number(mutation)); break;
    case FORMAT_INCREMENT: put(at + 2, 1, edge_number(mutation)); break;
    case FORMAT_SLOT: put(at + 1, 1, below(mutation, mutation->code->max_locals)); break;
    case FORMAT_ARRAY_TYPE: put(at + 1, 1, ARRAY_TYPE_BOOLEAN + below(mutation, 8)); break;
    case FORMAT_JUMP: put(at + 1, 2, some_place(mutation) - instruction->pc); break;
    case FORMAT_SHORT_CONSTANT:
        put(at + 1, 1, like_constant(mutation, instruction->constant));
        break;
    case FORMAT_CONSTANT:
    case FORMAT_PADDED_CONSTANT:
    case FORMAT_DIMENSIONS: put(at + 1, 2, like_constant(mutation, instruction->constant)); break;
    case FORMAT_TABLE:
    case FORMAT_LOOKUP:
        put(at + 4 - instruction->pc % 4, 4, some_place(mutation) - instruction->pc);
        break;
    default: change_opcode(mutation);
    }
}

static void drop_run(struct mutation *mutation)
{
    struct run run = some_run(mutation);
    memset(code_at(mutation, run.start), OP_NOP, run.end - run.start);
}

/* ---- Growing a method ---- */

static void add_to(const struct mutation *mutation, size_t distance_back, int size, uint32_t amount)
{
    uint8_t *at = code_at(mutation, 0) - distance_back;
    put(at, size, get(at, size) + amount);
}

static void append_jump(const struct mutation *mutation, struct text *tail, enum opcode opcode,
                        uint32_t target)
{
    uint8_t jump[JUMP_SIZE] = {(uint8_t)opcode};
    put(jump + 1, 2, target - mutation->code->length - (uint32_t)tail->length);
    text_append_bytes(tail, (const char *)jump, sizeof jump);
}

/* Jumps that leave the run keep their targets. */
static void append_run(const struct mutation *mutation, struct text *tail, struct run run)
{
    size_t start = tail->length;
    text_append_bytes(tail, (const char *)code_at(mutation, run.start), run.end - run.start);
    const struct instruction *all = mutation->bytecode.instructions;
    for (const struct instruction *at = all; at < all + mutation->bytecode.count; at++) {
        if (at->pc < run.start || at->pc + JUMP_SIZE > run.end ||
            opcode_info[at->written].format != FORMAT_JUMP)
            continue;
        uint32_t target = all[at->target].pc;
        size_t place = start + at->pc - run.start;
        if (target < run.start || target > run.end)
            put((uint8_t *)tail->bytes + place + 1, 2,
                target - mutation->code->length - (uint32_t)place);
    }
}

static void append_code(struct mutation *mutation, const struct text *tail)
{
    add_to(mutation, TO_CODE_LENGTH, 4, (uint32_t)tail->length);
    add_to(mutation, TO_ATTRIBUTE_LENGTH, 4, (uint32_t)tail->length);
    add_to(mutation, TO_MAX_STACK, 2, 1);
    splice(mutation->file, mutation->code->file_offset + mutation->code->length, 0, tail->bytes,
           tail->length);
}

/* Moves a run to the end, and puts a copy of another, or a branch to anywhere, in front of it. */
static void add_detour(struct mutation *mutation)
{
    struct run moved = some_run(mutation);
    if (moved.end - moved.start < JUMP_SIZE)
        return;
    struct text tail = {.arena = mutation->file->arena};
    const struct instruction *load = some_instruction(mutation);
    for (int tries = 0; tries < 3 && load->opcode != OP_ILOAD; tries++)
        load = some_instruction(mutation);
    if (load->opcode == OP_ILOAD) {
        text_append_bytes(&tail, (const char[]){OP_ILOAD, (char)load->slot}, 2);
        append_jump(mutation, &tail, OP_IFEQ + below(mutation, 6), some_place(mutation));
    } else {
        append_run(mutation, &tail, some_run(mutation));
    }
    append_run(mutation, &tail, moved);
    append_jump(mutation, &tail, OP_GOTO,
                moved.end < mutation->code->length ? moved.end : moved.start);
    memset(code_at(mutation, moved.start), OP_NOP, moved.end - moved.start);
    *code_at(mutation, moved.start) = OP_GOTO;
    put(code_at(mutation, moved.start + 1), 2, mutation->code->length - moved.start);
    append_code(mutation, &tail);
}

/* The handler drops the exception and goes on anywhere. */
static void add_handler(struct mutation *mutation)
{
    const struct code *code = mutation->code;
    struct run covered = some_run(mutation);
    uint8_t entry[HANDLER_SIZE];
    put(entry, 2, covered.start);
    put(entry + 2, 2, below(mutation, 4) ? covered.end : code->length);
    put(entry + 4, 2, code->length);
    put(entry + 6, 2, below(mutation, 2) ? 0 : some_constant(mutation, CONSTANT_CLASS));
    put(code_at(mutation, code->length), 2, code->handler_count + 1);
    add_to(mutation, TO_ATTRIBUTE_LENGTH, 4, sizeof entry);
    splice(mutation->file, code->file_offset + code->length + 2, 0, entry, sizeof entry);

    struct text tail = {.arena = mutation->file->arena};
    text_printf(&tail, "%c", OP_POP);
    append_jump(mutation, &tail, OP_GOTO, some_place(mutation));
    append_code(mutation, &tail);
}

/* Longer methods are chosen more often, and constructors of kernels hardly matter. */
static bool choose_method(struct mutation *mutation)
{
    const struct classfile *class = mutation->class;
    size_t total = 0;
    for (uint32_t i = 0; i < class->method_count; i++) {
        const struct code *code = class->methods[i].code;
        size_t weight = !code ? 0 : class->methods[i].name[0] == '<' ? 8 : code->length;
        total += weight;
        if (weight > 0 && below(mutation, total) < weight)
            mutation->code = code;
    }
    struct classfile_error error;
    return mutation->code && bytecode_decode(mutation->file->arena, class, mutation->code,
                                             &mutation->bytecode, &error);
}

void mutate_class(struct text *file, unsigned *seed)
{
    static void (*const changes[])(struct mutation *) = {
        change_bytes,   change_text,      change_constant, change_constant, change_access,
        change_opcode,  change_opcode,    change_operand,  change_operand,  change_operand,
        change_operand, drop_run,         add_detour,      add_detour,      add_detour,
        add_handler,    change_superclass};
    struct classfile_error error;
    struct mutation mutation = {.file = file};
    mutation.seed = seed;
    mutation.class =
        classfile_parse(file->arena, (const uint8_t *)file->bytes, file->length, &error);
    if (mutation.class && choose_method(&mutation))
        changes[below(&mutation, COUNT_OF(changes))](&mutation);
    else
        change_bytes(&mutation);
}
