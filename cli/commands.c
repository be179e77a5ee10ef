/* Disassembles, translates and lists classes. The work on each has an arena of its own, so that a
 * large jar needs no more memory than a small one. */
#include "cli/commands.h"

#include <stdlib.h>

#include "api/translate.h"
#include "classfile/disassemble.h"
#include "classfile/names.h"
#include "cli/devices.h"
#include "cli/findings.h"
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
    append_section(out, message_printable_lines(arena, text_string(&listing)));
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

/* Gives false after reporting why there is nothing to translate. */
static bool find_subject(struct problem_printer *printer, struct declared_subject *subject)
{
    const struct kernel *kernel = printer->kernel;
    *subject = (struct declared_subject){.function = kernel->function, kernel->tracer};
    if (kernel->function && kernel->function->kind == FUNCTION_UNKNOWN) {
        const char *reason =
            text_format(printer->arena, "which function %s gets here is only known at run time",
                        kernel->function->taker);
        problem_print(printer, &(struct bc2cl_problem){reason, .needs_instance = true});
        return false;
    }
    if (kernel->function)
        return true;
    struct bytes bytes = {0};
    const char *why_not = stored_class_read(printer->arena, kernel->owner, &bytes);
    if (why_not)
        problem_print(printer, &(struct bc2cl_problem){.reason = why_not});
    subject->kernel = (struct bc2cl_class){bytes.data, bytes.size, kernel->owner->origin};
    return !why_not;
}

static struct bc2cl_translation *translate(const struct command *command,
                                           struct problem_printer *printer)
{
    struct declared_subject subject;
    if (!find_subject(printer, &subject))
        return NULL;
    struct bc2cl_class_path class_path = class_path_callbacks(command->path);
    struct bc2cl_translate_options options = {
        .entry = command->options->entry,
        .flags = command->options->flags |
                 (command->device && !command->device->has_double ? BC2CL_WITHOUT_DOUBLE : 0),
        .class_path = &class_path,
        .report = problem_print,
        .report_context = printer,
    };
    struct bc2cl_translation *translation = NULL;
    struct bc2cl_error *error = api_translate(subject, &options, &translation);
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
        findings_print(printer, api_translation_inside(translation));
    return translation;
}

static const char *const function_words[] = {
    [FUNCTION_LAMBDA] = "lambda",
    [FUNCTION_REFERENCE] = "method reference",
    [FUNCTION_OBJECT] = "object",
    [FUNCTION_UNKNOWN] = "function",
};

/* "app.Blur", or "lambda for Parallel.forEach in app.Blur". */
static const char *name_of(struct arena *arena, const struct kernel *kernel)
{
    const struct given_function *function = kernel->function;
    if (!function)
        return name_in_java(arena, kernel->owner->name);
    return text_format(arena, "%s for %s %s %s", function_words[function->kind], function->taker,
                       function->kind == FUNCTION_OBJECT ? "of class" : "in",
                       name_in_java(arena, function->type.name));
}

static bool emit(const struct command *command, const struct problem_printer *printer,
                 const struct bc2cl_translation *translation)
{
    bool is_ir = command->options->emit == EMIT_IR;
    char *ir = is_ir ? translation_print_ir(api_translation_inside(translation)) : NULL;
    if (is_ir && !ir) {
        message_error(command->path->arena, NULL, "out of memory");
        return false;
    }
    /* A name with dots has no slash, and so cannot end the comment. */
    const struct kernel *kernel = printer->kernel;
    const char *heading =
        kernel->function
            ? text_format(printer->arena, "/* The %s, at line %u. */\n",
                          message_printable(printer->arena, name_of(printer->arena, kernel)),
                          kernel->function->position.line)
            : "";
    append_section(command->out, heading);
    text_append(command->out, is_ir ? message_printable_lines(printer->arena, ir)
                                    : bc2cl_translation_source(translation));
    free(ir);
    return true;
}

static bool build(const struct command *command, const struct problem_printer *printer,
                  const struct bc2cl_translation *translation)
{
    return !command->device ||
           devices_build(printer->arena, command->device, name_of(printer->arena, printer->kernel),
                         bc2cl_translation_source(translation));
}

static struct problem_printer printer_for(struct command *command, struct arena *scratch,
                                          const struct kernel *kernel)
{
    return (struct problem_printer){scratch, kernel, command->options->source_paths,
                                    &command->printed, .lasting = command->path->arena};
}

static bool print_kernel(struct command *command, struct kernel kernel)
{
    struct arena scratch = arena_within(command->path->arena);
    struct problem_printer printer = printer_for(command, &scratch, &kernel);
    struct bc2cl_translation *translation = translate(command, &printer);
    bool fine = translation && emit(command, &printer, translation) &&
                build(command, &printer, translation);
    bc2cl_translation_destroy(translation);
    arena_release(&scratch);
    command->has_warned |= printer.warning_count > 0;
    return fine;
}

/* Whether the command fails for something other than a kernel's error. */
static bool has_other_failure(const struct command *command)
{
    return command->finder->homes.failed ||
           (command->options->strict && (command->has_warned || command->finder->homes.has_gaps));
}

/* Most kernels are anonymous, and it is easy to name the class around one instead. */
static void suggest_nested_kernels(struct command *command, const struct stored_class *outer)
{
    struct class_path *path = command->path;
    struct arena *arena = path->arena;
    const char *why = NULL;
    const struct classfile *file = stored_class_parse(arena, outer, &why);
    const char *prefix = text_format(arena, "%s$", outer->name_in_file);
    for (uint32_t i = 1; file && i < file->constant_count; i++) {
        const struct constant *constant = &file->constants[i];
        if (constant->tag != CONSTANT_CLASS || !text_starts_with(constant->text, prefix))
            continue;
        struct stored_class *nested = class_path_find(path, name_in_utf8(arena, constant->text));
        if (!nested || !stored_class_examine(arena, nested))
            continue;
        const char *name = nested->entry ? name_in_java(arena, nested->name) : nested->origin;
        if (kernels_include_class(command->finder, nested))
            message_detail(arena, "    help: it contains the kernel '%s'", name);
        else if (nested->refers_to_api)
            message_detail(arena, "    help: it contains '%s', which calls Parallel", name);
    }
}

static bool print_kernels(struct command *command, kernel_list kernels)
{
    bool fine = true;
    VEC_EACH (kernel, kernels)
        fine &= print_kernel(command, kernel);
    return fine;
}

bool command_translate_class(struct command *command, const struct stored_class *stored)
{
    struct arena *arena = command->path->arena;
    struct homes *homes = &command->finder->homes;
    const char *why_unknown = NULL;
    command->path->home = stored->location;
    enum lineage lineage = class_path_lineage(command->path, stored, &why_unknown);
    kernel_list kernels = kernels_of_class(command->finder, stored, lineage == IS_KERNEL);
    if (kernels.count > 0) {
        if (lineage == HAS_UNKNOWN_SUPERCLASS)
            kernels_warn_of_lineage(command->finder, stored, why_unknown);
        bool fine = print_kernels(command, kernels);
        homes_report(homes);
        return fine && !has_other_failure(command);
    }
    homes_report(homes);
    if (lineage == HAS_UNKNOWN_SUPERCLASS) {
        message_error(arena, stored->origin, "%s", why_unknown);
        return false;
    }
    if (homes->failed || homes->has_gaps) {
        message_error(arena, stored->origin, "no kernel is found in what could be searched");
        return false;
    }
    message_error(arena, stored->origin,
                  "%s is not a kernel: it neither extends com.aparapi.Kernel nor gives a function "
                  "to bc2cl.Parallel",
                  name_in_java(arena, stored->name));
    suggest_nested_kernels(command, stored);
    return false;
}

/* ---- Many kernels ---- */

enum verdict {
    TRANSLATES,
    NEEDS_INSTANCE,
    NEEDS_JDK,
    MAY_NOT_BE_GIVEN,
    DOES_NOT_TRANSLATE,
    DOES_NOT_BUILD,
    VERDICT_COUNT
};

static const char *const verdict_words[VERDICT_COUNT] = {
    [TRANSLATES] = "translates",
    [NEEDS_INSTANCE] = "is only known at run time",
    [NEEDS_JDK] = "cannot be judged without --jdk",
    [MAY_NOT_BE_GIVEN] = "does not translate, but may never get to that call",
    [DOES_NOT_TRANSLATE] = "does not translate",
    [DOES_NOT_BUILD] = "does not build",
};

static const char *const verdict_keys[VERDICT_COUNT] = {
    [TRANSLATES] = "translates",    [NEEDS_INSTANCE] = "unknown",     [NEEDS_JDK] = "unknown",
    [MAY_NOT_BE_GIVEN] = "unknown", [DOES_NOT_TRANSLATE] = "refused", [DOES_NOT_BUILD] = "unbuilt",
};

static enum verdict judge(const struct command *command, struct problem_printer *printer)
{
    struct bc2cl_translation *translation = translate(command, printer);
    if (!translation && printer->error_count > 0)
        return DOES_NOT_TRANSLATE;
    if (!translation && printer->spares_error)
        return MAY_NOT_BE_GIVEN;
    if (!translation)
        return printer->needs_jdk ? NEEDS_JDK : NEEDS_INSTANCE;
    bool builds = build(command, printer, translation);
    bc2cl_translation_destroy(translation);
    return builds ? TRANSLATES : DOES_NOT_BUILD;
}

static void list_as_json(struct text *list, const struct problem_printer *printer,
                         enum verdict verdict)
{
    struct arena *arena = printer->arena;
    const struct stored_class *owner = printer->kernel->owner;
    const struct given_function *function = printer->kernel->function;
    const char *about_function = "";
    if (function) {
        struct place place = problem_place(printer, &function->position);
        about_function =
            text_format(arena, "\"function\": \"%s\", \"call\": %s, \"file\": %s, \"line\": %s, ",
                        function_words[function->kind], json_string(arena, function->taker),
                        json_string(arena, place.file), json_line(arena, place.line));
    }
    json_add(list, 1, "{\"class\": %s, \"origin\": %s, %s\"status\": \"%s\", \"problems\": [%s]}",
             json_string(arena, name_in_java(arena, owner->name)),
             json_string(arena, owner->origin), about_function, verdict_keys[verdict],
             text_string(printer->json));
}

static void list_as_text(struct text *list, const struct problem_printer *printer,
                         enum verdict verdict)
{
    struct arena *arena = printer->arena;
    const struct given_function *function = printer->kernel->function;
    const char *name = name_of(arena, printer->kernel);
    if (function)
        name = text_format(arena, "%s: %s",
                           place_text(arena, problem_place(printer, &function->position)), name);
    text_printf(list, "%s: %s\n", message_printable(arena, name), verdict_words[verdict]);
}

static enum verdict list_kernel(struct command *command, struct kernel kernel, struct text *list)
{
    struct arena scratch = arena_within(command->path->arena);
    struct text problems = {.arena = &scratch};
    struct problem_printer printer = printer_for(command, &scratch, &kernel);
    printer.forgives_unknowns = true;
    printer.json = command->options->json ? &problems : NULL;
    enum verdict verdict = judge(command, &printer);
    command->has_warned |= printer.warning_count > 0;
    (command->options->json ? list_as_json : list_as_text)(list, &printer, verdict);
    arena_release(&scratch);
    return verdict;
}

struct tally {
    struct text list;
    uint32_t kernel_count, translated_count;
    bool fine;
};

static void take_class(struct command *command, const struct stored_class *stored,
                       struct tally *tally)
{
    kernel_list kernels =
        kernels_of_class(command->finder, stored, kernels_include_class(command->finder, stored));
    tally->kernel_count += kernels.count;
    if (command->options->emit != EMIT_DEFAULT) {
        tally->fine &= print_kernels(command, kernels);
        return;
    }
    VEC_EACH (kernel, kernels) {
        enum verdict verdict = list_kernel(command, kernel, &tally->list);
        tally->translated_count += verdict == TRANSLATES;
        tally->fine &= verdict != DOES_NOT_TRANSLATE && verdict != DOES_NOT_BUILD;
    }
}

bool command_translate_all(struct command *command, const struct inputs *inputs)
{
    struct arena *arena = command->path->arena;
    struct tally tally = {{.arena = arena}, .fine = !inputs->failed};
    stored_list classes = kernels_select(command->finder, inputs->classes);
    VEC_EACH (stored, classes)
        take_class(command, stored, &tally);
    homes_report(&command->finder->homes);
    if (tally.kernel_count == 0 && tally.fine && !command->finder->homes.failed) {
        message_warning(arena, NULL, "no kernels among %u class%s", inputs->classes.count,
                        inputs->classes.count == 1 ? "" : "es");
        command->has_warned = true;
    }
    bool fine = tally.fine && !has_other_failure(command);
    if (command->options->json)
        text_printf(command->out, "{\"ok\": %s, \"kernels\": [%s\n]}\n", fine ? "true" : "false",
                    text_string(&tally.list));
    else if (tally.list.length > 0)
        text_printf(command->out, "%s%u of %u kernel%s translated\n", text_string(&tally.list),
                    tally.translated_count, tally.kernel_count, tally.kernel_count == 1 ? "" : "s");
    return fine;
}
