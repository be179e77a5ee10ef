/* Disassembles, translates and lists classes. The work on each has an arena of its own, so that a
 * large jar needs no more memory than a small one. */
#include "cli/commands.h"

#include <stdlib.h>

#include "api/translate.h"
#include "classfile/disassemble.h"
#include "classfile/names.h"
#include "cli/devices.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "cli/problems.h"

static void append_section(struct text *out, const char *section)
{
    text_printf(out, "%s%s", out->length > 0 ? "\n" : "", section);
}

/* ---- Bytecode ---- */

static bool disassemble(struct arena *arena, const struct stored_class *stored, struct text *out)
{
    const char *why_not = NULL;
    const struct classfile *file = stored_class_parse(arena, stored, &why_not);
    if (!file) {
        message_error(arena, stored->origin, "%s", why_not);
        return false;
    }
    struct text listing = {.arena = arena};
    struct classfile_error error;
    if (!classfile_disassemble(&listing, file, &error)) {
        message_error(arena, stored->origin, "at byte %zu: %s", error.offset, error.message);
        return false;
    }
    append_section(out, text_string(&listing));
    return true;
}

bool command_disassemble(const struct command *command, stored_list classes)
{
    bool all_fine = true;
    VEC_EACH (stored, classes) {
        struct arena scratch = arena_within(command->path->arena);
        all_fine &= disassemble(&scratch, stored, command->out);
        arena_release(&scratch);
    }
    return all_fine;
}

/* ---- One kernel ---- */

/* An exception or a deep recursion is no surprise, and so is not listed. */
static void print_exits(struct problem_printer *printer, const struct side_exits *exits)
{
    for (uint32_t i = 0; i < exits->count; i++) {
        if (exits->items[i].kind != EXIT_UNSUPPORTED)
            continue;
        struct bc2cl_problem problem = api_describe_exit(printer->arena, &exits->items[i]);
        problem.reason = text_format(
            printer->arena, "%s, so a work-item that gets here runs in the JVM", problem.reason);
        problem_warn(printer, &problem);
    }
}

static struct bc2cl_translation *translate(const struct command *command,
                                           struct problem_printer *printer)
{
    const struct stored_class *kernel = printer->kernel;
    struct bytes bytes;
    const char *why_not = stored_class_read(printer->arena, kernel, &bytes);
    if (why_not) {
        problem_print(printer, &(struct bc2cl_problem){.reason = why_not});
        return NULL;
    }
    struct bc2cl_class_path class_path = class_path_callbacks(command->path);
    struct bc2cl_translate_options options = {
        .entry = command->options->entry,
        .flags = command->options->flags |
                 (command->device && !command->device->has_double ? BC2CL_WITHOUT_DOUBLE : 0),
        .class_path = &class_path,
        .report = problem_print,
        .report_context = printer,
    };
    struct bc2cl_class contents = {bytes.data, bytes.size, kernel->origin};
    struct bc2cl_translation *translation = NULL;
    struct bc2cl_error *error = bc2cl_translate(&contents, &options, &translation);
    if (error && error->code != BC2CL_ERROR_TRANSLATE)
        problem_print(printer, &(struct bc2cl_problem){.reason = error->message});
    bc2cl_error_destroy(error);
    if (translation && (command->options->lanes > 0 || command->options->tiles) &&
        !api_translation_use_form(translation, command->options->lanes, command->options->tiles)) {
        problem_print(printer, &(struct bc2cl_problem){.reason = "out of memory"});
        bc2cl_translation_destroy(translation);
        return NULL;
    }
    if (translation)
        print_exits(printer, &api_translation_inside(translation)->exits);
    return translation;
}

static bool emit(const struct command *command, const struct bc2cl_translation *translation)
{
    if (command->options->emit != EMIT_IR) {
        append_section(command->out, bc2cl_translation_source(translation));
        return true;
    }
    char *ir = translation_print_ir(api_translation_inside(translation));
    if (!ir) {
        message_error(command->path->arena, NULL, "out of memory");
        return false;
    }
    append_section(command->out, ir);
    free(ir);
    return true;
}

static bool build(const struct command *command, const struct problem_printer *printer,
                  const struct bc2cl_translation *translation)
{
    return !command->device || devices_build(printer->arena, command->device,
                                             name_in_java(printer->arena, printer->kernel->name),
                                             bc2cl_translation_source(translation));
}

static struct problem_printer printer_for(const struct command *command, struct arena *scratch,
                                          const struct stored_class *kernel)
{
    return (struct problem_printer){scratch, kernel,
                                    .source_paths = command->options->source_paths};
}

static bool print_kernel(const struct command *command, const struct stored_class *kernel)
{
    struct arena scratch = arena_within(command->path->arena);
    struct problem_printer printer = printer_for(command, &scratch, kernel);
    struct bc2cl_translation *translation = translate(command, &printer);
    bool fine = translation && emit(command, translation) && build(command, &printer, translation);
    bc2cl_translation_destroy(translation);
    arena_release(&scratch);
    return fine;
}

/* Most kernels are anonymous, and it is easy to name the class around one instead. */
static void suggest_nested_kernels(struct class_path *path, const struct stored_class *outer)
{
    struct arena *arena = path->arena;
    const char *why = NULL;
    const struct classfile *file = stored_class_parse(arena, outer, &why);
    const char *prefix = text_format(arena, "%s$", outer->name_in_file);
    for (uint32_t i = 1; file && i < file->constant_count; i++) {
        const struct constant *constant = &file->constants[i];
        if (constant->tag != CONSTANT_CLASS || !text_starts_with(constant->text, prefix))
            continue;
        struct stored_class *nested = class_path_find(path, name_in_utf8(arena, constant->text));
        if (nested && stored_class_examine(arena, nested) &&
            class_path_lineage(path, nested, &why) == IS_KERNEL)
            message_detail(arena, "    help: it contains the kernel '%s'",
                           nested->entry ? name_in_java(arena, nested->name) : nested->origin);
    }
}

bool command_translate_class(const struct command *command, const struct stored_class *stored)
{
    struct arena *arena = command->path->arena;
    const char *why_unknown = NULL;
    command->path->home = stored->location;
    switch (class_path_lineage(command->path, stored, &why_unknown)) {
    case IS_KERNEL: return print_kernel(command, stored);
    case IS_NO_KERNEL:
        message_error(arena, stored->origin,
                      "%s is not a kernel: it does not extend com.aparapi.Kernel",
                      name_in_java(arena, stored->name));
        suggest_nested_kernels(command->path, stored);
        break;
    case HAS_UNKNOWN_SUPERCLASS: message_error(arena, stored->origin, "%s", why_unknown); break;
    }
    return false;
}

/* ---- Many kernels ---- */

static bool is_excluded(const struct command *command, const struct stored_class *stored)
{
    if (text_starts_with(stored->name, "com/aparapi/internal/")) /* as in a fat jar */
        return true;
    VEC_EACH (pattern, command->options->excluded) {
        if (file_name_matches(pattern, name_in_java(command->path->arena, stored->name)))
            return true;
    }
    return false;
}

/* An abstract kernel is left out: it only ever runs as one of its subclasses. */
static stored_list select_kernels(const struct command *command, stored_list classes)
{
    struct class_path *path = command->path;
    stored_list kernels = {0};
    uint32_t unknown_count = 0;
    const char *why_unknown = NULL;
    VEC_EACH (stored, classes) {
        if ((stored->access & ACC_ABSTRACT) || is_excluded(command, stored))
            continue;
        path->home = stored->location;
        enum lineage lineage = class_path_lineage(path, stored, &why_unknown);
        if (lineage == IS_KERNEL)
            VEC_PUSH(path->arena, kernels, stored);
        else if (lineage == HAS_UNKNOWN_SUPERCLASS && unknown_count++ == 0)
            message_warning(path->arena, stored->origin, "may be a kernel, but %s", why_unknown);
    }
    if (unknown_count > 1)
        message_detail(path->arena, "    and likewise %u more", unknown_count - 1);
    return kernels;
}

enum verdict {
    TRANSLATES,
    NEEDS_INSTANCE,
    NEEDS_JDK,
    DOES_NOT_TRANSLATE,
    DOES_NOT_BUILD,
    VERDICT_COUNT
};

static const char *const verdict_words[VERDICT_COUNT] = {
    [TRANSLATES] = "translates",
    [NEEDS_INSTANCE] = "is only known at run time",
    [NEEDS_JDK] = "cannot be judged without --jdk",
    [DOES_NOT_TRANSLATE] = "does not translate",
    [DOES_NOT_BUILD] = "does not build",
};

static const char *const verdict_keys[VERDICT_COUNT] = {
    [TRANSLATES] = "translates",      [NEEDS_INSTANCE] = "unknown", [NEEDS_JDK] = "unknown",
    [DOES_NOT_TRANSLATE] = "refused", [DOES_NOT_BUILD] = "unbuilt",
};

static enum verdict judge(const struct command *command, struct problem_printer *printer)
{
    struct bc2cl_translation *translation = translate(command, printer);
    if (!translation && printer->error_count > 0)
        return DOES_NOT_TRANSLATE;
    if (!translation)
        return printer->needs_jdk ? NEEDS_JDK : NEEDS_INSTANCE;
    bool builds = build(command, printer, translation);
    bc2cl_translation_destroy(translation);
    return builds ? TRANSLATES : DOES_NOT_BUILD;
}

static enum verdict list_kernel(const struct command *command, const struct stored_class *kernel,
                                struct text *list)
{
    struct arena scratch = arena_within(command->path->arena);
    struct text problems = {.arena = &scratch};
    struct problem_printer printer = printer_for(command, &scratch, kernel);
    printer.forgives_unknowns = true;
    printer.json = command->options->json ? &problems : NULL;
    enum verdict verdict = judge(command, &printer);
    const char *name = name_in_java(&scratch, kernel->name);
    if (command->options->json)
        json_add(list, 1, "{\"class\": %s, \"origin\": %s, \"status\": \"%s\", \"problems\": [%s]}",
                 json_string(&scratch, name), json_string(&scratch, kernel->origin),
                 verdict_keys[verdict], text_string(&problems));
    else
        text_printf(list, "%s: %s\n", message_printable(&scratch, name), verdict_words[verdict]);
    arena_release(&scratch);
    return verdict;
}

static bool list_kernels(const struct command *command, stored_list kernels, bool inputs_fine)
{
    struct text list = {.arena = command->path->arena};
    uint32_t counts[VERDICT_COUNT] = {0};
    VEC_EACH (kernel, kernels) {
        command->path->home = kernel->location;
        counts[list_kernel(command, kernel, &list)]++;
    }
    bool fine = inputs_fine && counts[DOES_NOT_TRANSLATE] + counts[DOES_NOT_BUILD] == 0;
    if (command->options->json)
        text_printf(command->out, "{\"ok\": %s, \"kernels\": [%s\n]}\n", fine ? "true" : "false",
                    text_string(&list));
    else if (kernels.count > 0)
        text_printf(command->out, "%s%u of %u kernel%s translated\n", text_string(&list),
                    counts[TRANSLATES], kernels.count, kernels.count == 1 ? "" : "s");
    return fine;
}

bool command_translate_all(const struct command *command, const struct inputs *inputs)
{
    uint32_t class_count = inputs->classes.count;
    stored_list kernels = select_kernels(command, inputs->classes);
    if (kernels.count == 0 && !inputs->failed)
        message_warning(command->path->arena, NULL, "no kernels among %u class%s", class_count,
                        class_count == 1 ? "" : "es");
    bool fine = !inputs->failed;
    if (command->options->emit == EMIT_DEFAULT)
        return list_kernels(command, kernels, fine);
    VEC_EACH (kernel, kernels) {
        command->path->home = kernel->location;
        fine &= print_kernel(command, kernel);
    }
    return fine;
}
