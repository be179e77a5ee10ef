/* Prints a problem as a compiler would: place, reason, source line, calls and advice. */
#include "cli/problems.h"

#include <string.h>

#include "classfile/names.h"
#include "cli/json.h"
#include "cli/messages.h"
#include "codegen/diagnostics/problems.h"

enum {
    MAX_SOURCE_SIZE = 64 << 20,
    MAX_LEVELS_UP = 4, /* from build/classes/java/main to the project */
};

/* ---- Finding the source ---- */

/* The folders that may be the root of the sources: those given, then where projects keep them,
 * seen from the classes and from the working folder. */
static string_list source_roots(const struct problem_printer *printer)
{
    static const char *const usual[] = {
        "", "src", "src/main/java", "src/test/java", "src/main/kotlin", "src/main/scala"};
    struct arena *arena = printer->arena;
    string_list roots = {0};
    VEC_EACH (option, printer->source_paths) {
        string_list folders = path_list(arena, option);
        VEC_EACH (folder, folders)
            VEC_PUSH(arena, roots, *folder ? folder : ".");
    }
    string_list projects = {0};
    const char *project = path_absolute(arena, printer->kernel->owner->location->path);
    for (int level = 0; level <= MAX_LEVELS_UP; level++, project = path_folder(arena, project))
        VEC_PUSH(arena, projects, project);
    VEC_PUSH(arena, projects, ".");
    VEC_EACH (base, projects) {
        for (size_t i = 0; i < COUNT_OF(usual); i++)
            VEC_PUSH(arena, roots, path_join(arena, base, usual[i]));
    }
    return roots;
}

/* Where the source is below its root, if folders follow packages. */
static const char *name_with_package(struct arena *arena, const struct source_position *position)
{
    const char *file = name_in_utf8(arena, position->file);
    const char *type = name_in_utf8(arena, position->class_name);
    return strchr(type, '/') ? path_join(arena, path_folder(arena, type), file) : file;
}

static const char *find_source(const struct problem_printer *printer,
                               const struct source_position *position)
{
    struct arena *arena = printer->arena;
    /* The class file supplies this name, and it must not lead into another folder. */
    if (!position->file || path_base(position->file) != position->file)
        return NULL;
    const char *names[] = {name_with_package(arena, position), name_in_utf8(arena, position->file)};
    string_list roots = source_roots(printer);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        VEC_EACH (root, roots) {
            const char *path = path_join(arena, root, names[i]);
            if (path_is_file(path))
                return path;
        }
    }
    return NULL;
}

static const char *relative_to_working_folder(struct arena *arena, const char *path)
{
    const char *here = text_format(arena, "%s/", path_absolute(arena, "."));
    return text_starts_with(path, here) ? path + strlen(here) : path;
}

/* Class files know no columns, so the caret marks the start of the line's code. */
static void quote_line(struct arena *arena, const char *path, uint32_t number)
{
    struct bytes source;
    if (number == 0 || file_read(arena, path, MAX_SOURCE_SIZE, &source))
        return;
    const char *line = source.data;
    while (--number > 0 && *line) {
        line += strcspn(line, "\r\n");
        line += *line == '\r';
        line += *line == '\n';
    }
    int length = (int)strcspn(line, "\r\n");
    int indent = (int)strspn(line, " \t");
    if (indent == length)
        return;
    message_detail(arena, "%.*s", length, line);
    message_detail(arena, "%.*s^", indent, line);
}

/* ---- Printing ---- */

static const char *with_line(struct arena *arena, const char *file, uint32_t line)
{
    return line ? text_format(arena, "%s:%u", file, line) : file;
}

const char *place_text(struct arena *arena, struct place place)
{
    return with_line(arena, place.file, place.line);
}

struct place problem_place(const struct problem_printer *printer,
                           const struct source_position *position)
{
    if (!position || !position->file)
        return (struct place){.file = printer->kernel->owner->origin};
    const char *source = find_source(printer, position);
    const char *file = source ? relative_to_working_folder(printer->arena, source)
                              : name_with_package(printer->arena, position);
    return (struct place){file, position->line, .exists = source != NULL};
}

/* A function's problem that has no place of its own is put where the function is. */
static struct place place_of(const struct problem_printer *printer,
                             const struct bc2cl_problem *problem)
{
    const struct given_function *function = printer->kernel->function;
    if (problem->chain_length == 0)
        return problem_place(printer, function ? &function->position : NULL);
    const struct bc2cl_position *at = &problem->chain[problem->own_frame];
    return problem_place(printer,
                         &(struct source_position){at->class_name, at->method, at->file, at->line});
}

static const char *const severity_words[] = {
    [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};

static void print_as_text(const struct problem_printer *printer,
                          const struct bc2cl_problem *problem, struct place place,
                          enum severity severity)
{
    struct arena *arena = printer->arena;
    const char *heading = text_format(arena, "%s: %s: %s", place_text(arena, place),
                                      severity_words[severity], problem->reason);
    if (!map_add(printer->lasting, printer->printed, heading, strlen(heading)))
        return;
    message_detail(arena, "%s", heading);
    if (place.exists)
        quote_line(arena, place.file, place.line);
    for (size_t i = 0; i < problem->chain_length;
         i = problem_next_frame(i, problem->own_frame, problem->chain_length)) {
        const struct bc2cl_position *at = &problem->chain[i];
        message_detail(arena, "    at %s.%s(%s)", name_in_java(arena, at->class_name), at->method,
                       at->file ? with_line(arena, at->file, at->line) : "Unknown Source");
    }
    if (problem->advice)
        message_detail(arena, "    help: %s", problem->advice);
}

static void print_as_json(struct text *out, const struct bc2cl_problem *problem, struct place place,
                          enum severity severity)
{
    struct arena *arena = out->arena;
    struct text calls = {.arena = arena};
    for (size_t i = 0; i < problem->chain_length; i++) {
        const struct bc2cl_position *at = &problem->chain[i];
        json_add(&calls, 3, "{\"class\": %s, \"method\": %s, \"file\": %s, \"line\": %s}",
                 json_string(arena, name_in_java(arena, at->class_name)),
                 json_string(arena, at->method), json_string(arena, at->file),
                 json_line(arena, at->line));
    }
    json_add(out, 2,
             "{\"severity\": \"%s\", \"file\": %s, \"line\": %s, \"message\": %s, "
             "\"advice\": %s, \"calls\": [%s]}",
             severity_words[severity], json_string(arena, place.file), json_line(arena, place.line),
             json_string(arena, problem->reason), json_string(arena, problem->advice),
             text_string(&calls));
}

void problem_show(struct problem_printer *printer, const struct bc2cl_problem *problem,
                  enum severity severity)
{
    printer->error_count += severity == SEVERITY_ERROR;
    printer->warning_count += severity == SEVERITY_WARNING;
    if (printer->json)
        print_as_json(printer->json, problem, place_of(printer, problem), severity);
    else
        print_as_text(printer, problem, place_of(printer, problem), severity);
}

void problem_print(void *context, const struct bc2cl_problem *problem)
{
    struct problem_printer *printer = context;
    bool is_unknown = problem->needs_instance || problem->needs_jdk;
    printer->needs_jdk |= problem->needs_jdk;
    const struct given_function *function = printer->kernel->function;
    bool is_doubtful = function && function->is_doubtful;
    printer->spares_error |= is_doubtful && !is_unknown;
    problem_show(printer, problem,
                 (is_unknown || is_doubtful) && printer->forgives_unknowns ? SEVERITY_WARNING
                                                                           : SEVERITY_ERROR);
}
