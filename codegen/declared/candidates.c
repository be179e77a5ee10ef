/* Guesses the classes behind a declared type.
 *
 * A concrete class stands for itself, and an abstract one or an enum for its concrete subclasses
 * on the class path. To these come the subtypes that the kernel's classes cast to or test for:
 * erasure leaves a generic field no other trace of its type, and without them the cast would be
 * translated as one that always fails. */
#include "codegen/declared/candidates.h"

#include "classfile/bytecode.h"
#include "codegen/classes/jdk.h"
#include "support/text.h"

/* A method with no code, or with malformed code, has no instructions. */
static struct bytecode decode(struct catalog *catalog, const struct classfile *file,
                              const struct member *method)
{
    struct bytecode bytecode;
    struct classfile_error ignored;
    if (method->code && bytecode_decode(catalog->arena, file, method->code, &bytecode, &ignored))
        return bytecode;
    return (struct bytecode){0};
}

/* Of the JDK's classes, only those that wrap one primitive are guessed at. */
static bool can_be_data(struct catalog *catalog, struct listed_class *type)
{
    if (!catalog_is_built_in(type->name))
        return true;
    const struct classfile *file = catalog_file(catalog, type);
    for (uint32_t i = 0; file && i < file->field_count; i++) {
        if (text_equal(file->fields[i].name, "value"))
            return file->fields[i].descriptor[1] == '\0';
    }
    return false;
}

static void note_tested_types(struct candidates *candidates, struct bytecode bytecode)
{
    struct catalog *catalog = candidates->catalog;
    for (uint32_t i = 0; i < bytecode.count; i++) {
        const struct instruction *instruction = &bytecode.instructions[i];
        if (instruction->opcode != OP_CHECKCAST && instruction->opcode != OP_INSTANCEOF)
            continue;
        struct listed_class *type = catalog_find(catalog, instruction->constant->text);
        if (can_be_data(catalog, type))
            class_list_add(catalog->arena, &candidates->tested, type);
    }
}

static void search_used_classes(struct candidates *candidates)
{
    struct catalog *catalog = candidates->catalog;
    for (; candidates->searched < catalog->used.count; candidates->searched++) {
        candidates->known = (struct map){0};
        const struct classfile *file =
            catalog_file(catalog, catalog->used.items[candidates->searched]);
        for (uint32_t i = 0; file && i < file->method_count; i++)
            note_tested_types(candidates, decode(catalog, file, &file->methods[i]));
    }
}

static void add_direct_subtypes(struct catalog *catalog, struct listed_class *type,
                                class_list *family)
{
    const struct bc2cl_class_path *path = catalog->path;
    for (size_t i = 0; path && path->subtype; i++) {
        const char *name = path->subtype(path->context, type->name, i);
        if (!name)
            return;
        struct listed_class *subtype = catalog_find(catalog, name);
        if (catalog_is_subtype(catalog, subtype, type))
            class_list_add(catalog->arena, family, subtype);
    }
}

static uint32_t access_of(struct catalog *catalog, struct listed_class *type)
{
    const struct classfile *file = catalog_file(catalog, type);
    if (file)
        return file->access;
    /* With no JDK to tell, one of its types is taken for an interface, as most fields' are. */
    return class_is_jdk(type->name) && !jdk_off_limits(type->name, NULL) ? ACC_INTERFACE : 0;
}

static void add_instances(struct catalog *catalog, struct listed_class *type, class_list *found)
{
    uint32_t access = access_of(catalog, type);
    bool stands_for_family = access & (ACC_ABSTRACT | ACC_INTERFACE | ACC_ENUM);
    class_list family = {0};
    VEC_PUSH(catalog->arena, family, type);
    VEC_EACH (member, family) {
        if (found->count > MOST_CANDIDATES)
            return;
        access = access_of(catalog, member);
        if (!(access & (ACC_ABSTRACT | ACC_INTERFACE)))
            class_list_add(catalog->arena, found, member);
        if (stands_for_family && !(access & ACC_FINAL))
            add_direct_subtypes(catalog, member, &family);
    }
}

static bool is_object(const struct listed_class *type)
{
    return text_equal(type->name, "java/lang/Object");
}

static class_list find_candidates(struct candidates *candidates, struct listed_class *declared)
{
    struct catalog *catalog = candidates->catalog;
    class_list found = {0};
    if (!is_object(declared))
        add_instances(catalog, declared, &found);
    VEC_EACH (tested, candidates->tested) {
        if (found.count > MOST_CANDIDATES)
            break;
        bool is_missing = tested->name[0] != '[' && !catalog_file(catalog, tested);
        if (!is_missing && catalog_is_subtype(catalog, tested, declared))
            add_instances(catalog, tested, &found);
    }
    if (is_object(declared) && found.count == 0)
        VEC_PUSH(catalog->arena, found, declared);
    return found.count > MOST_CANDIDATES ? (class_list){0} : found;
}

class_list candidates_of(struct candidates *candidates, struct listed_class *declared)
{
    struct arena *arena = candidates->catalog->arena;
    if (declared->name[0] == '[' && declared->name[2] == '\0') {
        /* An array of primitives, which is all that most kernels have, needs no search. */
        class_list itself = {0};
        VEC_PUSH(arena, itself, declared);
        return itself;
    }
    search_used_classes(candidates);
    void **known = map_slot(arena, &candidates->known, &declared->id, sizeof declared->id);
    if (!*known) {
        class_list found = find_candidates(candidates, declared);
        *known = arena_copy(arena, &found, sizeof found);
    }
    return *(class_list *)*known;
}

/* ---- Doubts ---- */

bool candidates_are_certain(struct candidates *candidates, struct listed_class *declared)
{
    struct catalog *catalog = candidates->catalog;
    uint32_t access = access_of(catalog, declared);
    if (declared->name[0] == '[' || access & (ACC_FINAL | ACC_ENUM))
        return true;
    if (access & (ACC_ABSTRACT | ACC_INTERFACE) || catalog_is_built_in(declared->name))
        return false;
    class_list subtypes = {0};
    add_direct_subtypes(catalog, declared, &subtypes);
    return subtypes.count == 0;
}

/* A class that cannot be read may declare anything. */
static bool declares_virtual(struct catalog *catalog, struct listed_class *type, const char *name)
{
    const struct classfile *file = catalog_file(catalog, type);
    for (uint32_t i = 0; file && name[0] != '<' && i < file->method_count; i++) {
        if (text_equal(file->methods[i].name, name) &&
            !(file->methods[i].access & (ACC_STATIC | ACC_PRIVATE)))
            return true;
    }
    return !file;
}

static bool has_other_versions(struct catalog *catalog, struct listed_class *owner,
                               const char *method)
{
    class_list relatives = {0};
    VEC_PUSH(catalog->arena, relatives, owner);
    VEC_EACH (relative, relatives)
        add_direct_subtypes(catalog, relative, &relatives);
    class_list supertypes = catalog_supertypes(catalog, owner);
    VEC_EACH (supertype, supertypes)
        class_list_add(catalog->arena, &relatives, supertype);
    VEC_EACH (relative, relatives) {
        if (relative != owner && declares_virtual(catalog, relative, method))
            return true;
    }
    return false;
}

bool candidates_may_cause(struct candidates *candidates, struct listed_class *guess,
                          const struct problem *problem)
{
    struct catalog *catalog = candidates->catalog;
    if (problem->chain_length == 0)
        return true; /* a limit, towards which every class counts */
    for (uint32_t i = 0; i < problem->chain_length; i++) {
        const struct source_position *frame = &problem->chain[i];
        struct listed_class *owner = catalog_find(catalog, frame->class_name);
        if (catalog_is_subtype(catalog, guess, owner) &&
            declares_virtual(catalog, owner, frame->method) &&
            has_other_versions(catalog, owner, frame->method))
            return true;
    }
    return is_object(guess); /* whose methods are in no chain */
}

/* ---- Readers ---- */

static bool refers_to(const struct constant *constant, const struct field_key *field)
{
    return constant->tag == CONSTANT_FIELDREF && text_equal(constant->name, field->name) &&
           text_equal(constant->descriptor, field->descriptor);
}

static bool mentions(const struct classfile *file, const struct field_key *field)
{
    for (uint32_t i = 1; i < file->constant_count; i++) {
        if (refers_to(&file->constants[i], field))
            return true;
    }
    return false;
}

static const struct instruction *find_read(struct bytecode bytecode, const struct field_key *field)
{
    for (uint32_t i = 0; i < bytecode.count; i++) {
        const struct instruction *read = &bytecode.instructions[i];
        if (read->opcode == (field->is_static ? OP_GETSTATIC : OP_GETFIELD) &&
            refers_to(read->constant, field))
            return read;
    }
    return NULL;
}

bool candidates_find_reader(struct candidates *candidates, const struct field_key *field,
                            struct source_position *position)
{
    struct catalog *catalog = candidates->catalog;
    VEC_EACH (type, catalog->used) {
        const struct classfile *file = catalog_file(catalog, type);
        if (!file || !mentions(file, field))
            continue;
        for (uint32_t i = 0; i < file->method_count; i++) {
            const struct member *method = &file->methods[i];
            const struct instruction *read = find_read(decode(catalog, file, method), field);
            if (read && method->name[0] != '<') {
                *position = (struct source_position){file->name, method->name, file->source_file,
                                                     read->line};
                return true;
            }
        }
    }
    return false;
}
