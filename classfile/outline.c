/* Compares an outline with a class file. A JVM renumbers the constants of a class that it
 * redefines, so instructions are compared by what they refer to. */
#include "classfile/outline.h"

#include <string.h>

#include "classfile/bytecode.h"
#include "classfile/parser.h"
#include "support/map.h"
#include "support/text.h"
#include "support/vec.h"

/* ---- Constants and members ---- */

static bool same_text(const char *left, const char *right)
{
    return left == right || (left && right && text_equal(left, right));
}

static bool same_constant(const struct constant *left, const struct constant *right)
{
    if (!left || !right)
        return left == right;
    return left->tag == right->tag && left->reference_kind == right->reference_kind &&
           left->bits == right->bits && same_text(left->text, right->text) &&
           same_text(left->class_name, right->class_name) && same_text(left->name, right->name) &&
           same_text(left->descriptor, right->descriptor);
}

static void **constant_slot(struct arena *arena, struct map *map, const struct constant *constant)
{
    const uint64_t numbers[] = {constant->tag, constant->reference_kind, constant->bits};
    const char *texts[] = {constant->text, constant->class_name, constant->name,
                           constant->descriptor};
    struct text key = {.arena = arena};
    text_append_bytes(&key, (const char *)numbers, sizeof numbers);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i])
            text_append_bytes(&key, texts[i], strlen(texts[i]) + 1);
    }
    return map_slot(arena, map, key.bytes, key.length);
}

/* Whether one class has every constant of another that has one of these tags. */
static bool has_constants_of(struct arena *arena, const struct classfile *one,
                             const struct classfile *other, uint32_t tags)
{
    struct map known = {0};
    for (uint32_t i = 1; i < one->constant_count; i++) {
        if (tags >> one->constants[i].tag & 1)
            *constant_slot(arena, &known, &one->constants[i]) = &one->constants[i];
    }
    for (uint32_t i = 1; i < other->constant_count; i++) {
        if (tags >> other->constants[i].tag & 1 &&
            !*constant_slot(arena, &known, &other->constants[i]))
            return false;
    }
    return true;
}

/* A descriptor tells a field from a method, so one map can hold both. */
static void **member_slot(struct arena *arena, struct map *members, const struct member *member)
{
    return constant_slot(
        arena, members, &(struct constant){.name = member->name, .descriptor = member->descriptor});
}

static struct map index_members(struct arena *arena, const struct classfile *file)
{
    struct map members = {0};
    for (uint32_t i = 0; i < file->field_count; i++)
        *member_slot(arena, &members, &file->fields[i]) = &file->fields[i];
    for (uint32_t i = 0; i < file->method_count; i++)
        *member_slot(arena, &members, &file->methods[i]) = &file->methods[i];
    return members;
}

/* ---- Agreement ---- */

struct comparison {
    struct arena *arena; /* for what the result does not need */
    const struct classfile *file, *outline;
    struct map file_members;
};

static bool same_instruction(const struct instruction *left, const struct instruction *right)
{
    return left->opcode == right->opcode && left->slot == right->slot &&
           left->value == right->value && left->target == right->target &&
           same_constant(left->constant, right->constant) &&
           left->case_count == right->case_count &&
           (left->case_count == 0 ||
            memcmp(left->cases, right->cases, left->case_count * sizeof *left->cases) == 0);
}

static bool same_code(const struct comparison *comparison, const struct code *running,
                      const struct code *filed)
{
    struct bytecode left;
    struct bytecode right;
    struct classfile_error error;
    bool same = bytecode_decode(comparison->arena, comparison->outline, running, &left, &error) &&
                bytecode_decode(comparison->arena, comparison->file, filed, &right, &error) &&
                left.count == right.count;
    for (uint32_t i = 0; same && i < left.count; i++)
        same = same_instruction(&left.instructions[i], &right.instructions[i]);
    return same;
}

static bool members_agree(struct comparison *comparison, const struct member *members,
                          uint32_t count)
{
    enum {
        FLAGS = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC | ACC_FINAL |
                ACC_SYNCHRONIZED | ACC_VOLATILE | ACC_NATIVE | ACC_ABSTRACT,
    };
    for (const struct member *running = members; running < members + count; running++) {
        const struct member *filed =
            *member_slot(comparison->arena, &comparison->file_members, running);
        if (!filed || (filed->access ^ running->access) & FLAGS ||
            (running->code && !same_code(comparison, running->code, filed->code)))
            return false;
    }
    return true;
}

static bool supertypes_agree(const struct classfile *file, const struct classfile *outline)
{
    bool same = same_text(file->super_name, outline->super_name) &&
                file->interface_count == outline->interface_count;
    for (uint32_t i = 0; same && i < file->interface_count; i++)
        same = text_equal(file->interfaces[i], outline->interfaces[i]);
    return same;
}

/* Other handlers and bootstrap methods show, if at all, in the constants that they use. A redefined
 * class also keeps the constants of its earlier code, so not every surplus one counts. */
static bool agree(struct comparison *comparison)
{
    const struct classfile *file = comparison->file;
    const struct classfile *outline = comparison->outline;
    return supertypes_agree(file, outline) && file->field_count == outline->field_count &&
           file->method_count == outline->method_count &&
           members_agree(comparison, outline->fields, outline->field_count) &&
           members_agree(comparison, outline->methods, outline->method_count) &&
           has_constants_of(comparison->arena, outline, file, LOADABLE_TAGS) &&
           has_constants_of(comparison->arena, file, outline, TAG(CLASS) | TAG(METHOD_HANDLE));
}

/* ---- Making do with the outline ---- */

static bool is_dynamic(const struct constant *constant)
{
    return constant &&
           (constant->tag == CONSTANT_DYNAMIC || constant->tag == CONSTANT_INVOKE_DYNAMIC);
}

/* A handler shows as code that nothing jumps or falls to. */
static bool needs_more(struct arena *arena, const struct classfile *outline,
                       const struct code *code)
{
    struct bytecode bytecode;
    struct classfile_error error;
    if (!bytecode_decode(arena, outline, code, &bytecode, &error))
        return true;
    bytecode_drop_probes(arena, &bytecode);
    bool *reached = ARENA_ARRAY(arena, bool, bytecode.count);
    VEC(uint32_t) waiting = {0};
    VEC_PUSH(arena, waiting, 0);
    VEC_EACH (index, waiting) {
        const struct instruction *instruction = &bytecode.instructions[index];
        if (reached[index])
            continue;
        reached[index] = true;
        if (opcode_falls_through(instruction->opcode))
            VEC_PUSH(arena, waiting, index + 1);
        if (opcode_has_target(instruction->opcode))
            VEC_PUSH(arena, waiting, instruction->target);
        for (uint32_t i = 0; i < instruction->case_count; i++)
            VEC_PUSH(arena, waiting, instruction->cases[i].target);
    }
    for (uint32_t i = 0; i < bytecode.count; i++) {
        if (!reached[i] || is_dynamic(bytecode.instructions[i].constant))
            return true;
    }
    return false;
}

static void complete_members(struct comparison *comparison, struct member *members, uint32_t count)
{
    for (struct member *running = members; running < members + count; running++) {
        const struct member *filed =
            *member_slot(comparison->arena, &comparison->file_members, running);
        if (filed)
            running->annotations = filed->annotations;
        running->is_incomplete =
            running->code && needs_more(comparison->arena, comparison->outline, running->code);
    }
}

const struct classfile *outline_reconcile(struct arena *arena, struct arena *scratch,
                                          const struct classfile *file, const uint8_t *bytes,
                                          size_t size, struct classfile_error *error)
{
    struct comparison comparison = {scratch, file, parse_class(scratch, bytes, size, true, error),
                                    index_members(scratch, file)};
    if (!comparison.outline)
        return NULL;
    if (agree(&comparison))
        return file;
    struct classfile *outline = parse_class(arena, bytes, size, true, error);
    outline->source_file = file->source_file;
    outline->annotations = file->annotations;
    complete_members(&comparison, outline->fields, outline->field_count);
    complete_members(&comparison, outline->methods, outline->method_count);
    return outline;
}
