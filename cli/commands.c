/* Disassembles, translates and lists classes. */
#include "cli/commands.h"

#include <stdlib.h>

#include "api/translate.h"
#include "classfile/disassemble.h"
#include "classfile/names.h"
#include "cli/devices.h"
#include "cli/messages.h"
#include "cli/problems.h"

/* Memory for the work on one class, so that a large jar needs no more than a small one. */
static struct arena scratch_for(const struct command *command)
{
    return (struct arena){.exhausted = command->path->arena->exhausted};
}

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
        struct arena scratch = scratch_for(command);
        all_fine &= disassemble(&scratch, stored, command->out);
        arena_release(&scratch);
    }
    return all_fine;
}

/* ---- One kernel ---- */

static struct bc2cl_translation *translate(const struct command *command,
                                           struct problem_printer *printer)
{
    const struct stored_class *kernel = printer->kernel;
    struct bytes bytes;
    const char *why_not = stored_class_read(printer->arena, kernel, &bytes);
    if (why_not) {
        message_error(printer->arena, kernel->origin, "%s", why_not);
        return NULL;
    }
    struct bc2cl_class_path class_path = class_path_callbacks(command->path);
    struct bc2cl_translate_options options = {
        .entry = command->options->entry,
        .flags = command->options->flags,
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

/* With a summary, problems go there and the code goes nowhere. */
static bool process_kernel(const struct command *command, const struct stored_class *kernel,
                           struct text *summary)
{
    struct arena scratch = scratch_for(command);
    struct problem_printer printer = {&scratch, kernel, command->options->source_paths, summary};
    struct bc2cl_translation *translation = translate(command, &printer);
    bool fine = translation && (summary || emit(command, translation));
    if (fine && command->device)
        fine = devices_build(&scratch, command->device, name_in_java(&scratch, kernel->name),
                             bc2cl_translation_source(translation));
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
    case IS_KERNEL: return process_kernel(command, stored, NULL);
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

/* An abstract kernel is left out: it only ever runs as one of its subclasses. */
static stored_list select_kernels(struct class_path *path, stored_list classes)
{
    stored_list kernels = {0};
    uint32_t unknown_count = 0;
    const char *why_unknown = NULL;
    VEC_EACH (stored, classes) {
        if (stored->access & ACC_ABSTRACT)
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

static bool list_kernel(const struct command *command, const struct stored_class *kernel)
{
    struct arena *arena = command->path->arena;
    struct text problems = {.arena = arena};
    bool fine = process_kernel(command, kernel, &problems);
    const char *verdict = problems.length > 0 ? "does not translate"
                          : fine              ? "translates"
                                              : "fails";
    text_printf(command->out, "%s: %s\n%s",
                message_printable(arena, name_in_java(arena, kernel->name)), verdict,
                text_string(&problems));
    return fine;
}

bool command_translate_all(const struct command *command, stored_list classes)
{
    bool as_list = command->options->emit == EMIT_DEFAULT;
    stored_list kernels = select_kernels(command->path, classes);
    uint32_t fine_count = 0;
    VEC_EACH (kernel, kernels) {
        command->path->home = kernel->location;
        fine_count +=
            as_list ? list_kernel(command, kernel) : process_kernel(command, kernel, NULL);
    }
    if (kernels.count == 0)
        message_warning(command->path->arena, NULL, "no kernels among %u class%s", classes.count,
                        classes.count == 1 ? "" : "es");
    else if (as_list)
        text_printf(command->out, "%u of %u kernel%s translated\n", fine_count, kernels.count,
                    kernels.count == 1 ? "" : "s");
    return fine_count == kernels.count;
}
