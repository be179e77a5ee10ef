/* Cuts the files of OpenCL C beside this one, which the build embeds, into their paragraphs. */
#include "codegen/emit/prelude.h"

#include <string.h>

#include "codegen/emit/syntax.h"
#include "codegen/emit/template.h"

static const char scalar_source[] =
#include "codegen/emit/prelude.inc"
    "\n";
static const char soft_float_source[] =
#include "codegen/emit/soft_floats.inc"
    "\n";
static const char double_bits_source[] =
#include "codegen/emit/double_bits.inc"
    "\n";
static const char soft_vector_source[] =
#include "codegen/emit/soft_vectors.inc"
    "\n";
static const char atomic_source[] =
#include "codegen/emit/atomics.inc"
    "\n";
static const char vector_source[] =
#include "codegen/emit/vectors.inc"
    "\n";

/* The word before the first bracket that is in no comment. */
static const char *defined_name(struct arena *arena, const char *text)
{
    while (text_starts_with(text, "//"))
        text = strchr(text, '\n') + 1;
    const char *end = text + strcspn(text, "({");
    end -= end[-1] == ' ';
    const char *start = end;
    while (start[-1] != ' ')
        start--;
    return arena_string(arena, start, (size_t)(end - start));
}

bool prelude_has(const prelude_helpers *helpers, const char *name)
{
    VEC_EACH (helper, *helpers) {
        if (text_equal(helper.name, name))
            return true;
    }
    return false;
}

/* Leaves out the paragraphs that the template cannot fill in, and those that are there already. */
static void add_paragraphs(struct arena *arena, prelude_helpers *helpers, const char *source,
                           const struct template *template)
{
    /* The first paragraph describes the file. */
    for (const char *at = strstr(source, "\n\n") + 2, *end = NULL; *at; at = end) {
        end = strstr(at, "\n\n") + 2;
        const char *text = arena_string(arena, at, (size_t)(end - at));
        text = template ? template_fill(arena, template, text) : text;
        const char *name = text ? defined_name(arena, text) : NULL;
        if (name && !(template && prelude_has(helpers, name)))
            VEC_PUSH(arena, *helpers, (struct prelude_helper){name, text, false});
    }
}

const char *prelude_memory_suffix(struct arena *arena, const struct ir_memory *memory)
{
    static const char *const spaces[] = {[SPACE_GLOBAL] = "",
                                         [SPACE_CONSTANT] = "constant_",
                                         [SPACE_LOCAL] = "local_",
                                         [SPACE_PRIVATE] = "private_"};
    return text_format(arena, "%s%ss", spaces[memory->space], c_element_name(memory->element));
}

static void add_atomic_helpers(const struct ir_program *program, prelude_helpers *helpers)
{
    VEC_EACH (memory, program->memories) {
        bool is_float = memory->element == 'F';
        if (!memory->written || (!is_float && memory->element != 'D'))
            continue;
        struct template array = {.words = {
                                     ['A'] = prelude_memory_suffix(program->arena, memory),
                                     ['S'] = c_space_prefix(memory->space),
                                     ['E'] = c_element_name(memory->element),
                                     ['I'] = is_float ? "int" : "long",
                                     ['X'] = is_float ? "atomic_cmpxchg" : "atom_cmpxchg",
                                 }};
        bool is_guarded = is_float && program->workarounds & WORKAROUND_GUARD_FLOATS;
        array.words['G'] = is_guarded ? "" : NULL;
        array.words['M'] = is_guarded ? "float_soft" : array.words['E'];
        if (memory->space == SPACE_GLOBAL || memory->space == SPACE_LOCAL) {
            array.words['Q'] = memory->space == SPACE_GLOBAL ? "global" : "shared";
            array.words['P'] = is_float ? "f32" : "f64";
            array.words['C'] = is_float ? "f" : "d";
        }
        add_paragraphs(program->arena, helpers, atomic_source, &array);
    }
}

static void add_vector_helpers(const struct ir_program *program, prelude_helpers *helpers)
{
    struct arena *arena = program->arena;
    uint32_t lanes = program->lanes;
    struct template reals[] = {
        {lanes, {['R'] = "float", ['I'] = "int", ['F'] = "f"}},
        {lanes, {['R'] = "double", ['I'] = "long", ['F'] = ""}},
    };
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        reals[i].words['L'] = program->workarounds & WORKAROUND_SCALAR_LARGE_ANGLES ? "" : NULL;
        reals[i].words['P'] = program->workarounds & WORKAROUND_SPLIT_DOUBLE_POW ? "" : NULL;
        add_paragraphs(arena, helpers, vector_source, &reals[i]);
    }
    add_paragraphs(arena, helpers, soft_vector_source, &(struct template){.lanes = lanes});
    VEC_EACH (memory, program->memories) {
        const struct template array = {
            lanes,
            {['A'] = prelude_memory_suffix(arena, memory),
             ['S'] = c_space_prefix(memory->space),
             ['E'] = c_element_name(memory->element),
             ['V'] = c_type_name(ir_vector(ir_type_of(memory->element), lanes))}};
        add_paragraphs(arena, helpers, vector_source, &array);
    }
}

prelude_helpers prelude_read(const struct ir_program *program)
{
    prelude_helpers helpers = {0};
    add_paragraphs(program->arena, &helpers, scalar_source, NULL);
    add_paragraphs(program->arena, &helpers, soft_float_source, NULL);
    add_paragraphs(program->arena, &helpers, double_bits_source, NULL);
    add_atomic_helpers(program, &helpers);
    if (program->lanes > 1)
        add_vector_helpers(program, &helpers);
    return helpers;
}

const char *prelude_use(prelude_helpers *helpers, const char *name)
{
    for (uint32_t i = 0; i < helpers->count; i++)
        helpers->items[i].used |= text_equal(helpers->items[i].name, name);
    return name;
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
        if (strchr("( );,", at[strlen(name)]))
            return true;
    }
    return false;
}

void prelude_print(prelude_helpers *helpers, struct text *out)
{
    for (uint32_t user = helpers->count; user-- > 0;) {
        for (uint32_t i = 0; helpers->items[user].used && i < user; i++) {
            if (mentions(helpers->items[user].text, helpers->items[i].name))
                helpers->items[i].used = true;
        }
    }
    VEC_EACH (helper, *helpers) {
        if (helper.used)
            text_append(out, helper.text);
    }
}
