/* The bc2cl command. Output is collected and written at the end, so that a failure leaves an
 * earlier output file as it was. JSON is always written, since it says whether all is well. */
#include <stdio.h>

#include "cli/commands.h"
#include "cli/devices.h"
#include "cli/messages.h"
#include "support/os/console.h"

enum { MEMORY_LIMIT_MB = 4096 };

struct invocation {
    int argument_count;
    char **arguments;
    struct arena arena;
    struct options options; /* once they have been accepted */
    bool has_output;
    struct class_path path;
    struct kernel_finder finder;
    enum exit_status status;
};

static bool process_inputs(const struct options *options, struct kernel_finder *finder,
                           struct text *out)
{
    struct class_path *path = finder->homes.members.path;
    finder->excluded = options->excluded;
    const char *why_not = options->jdk ? jdk_open(path->arena, options->jdk, &path->jdk) : NULL;
    if (why_not) {
        message_error(path->arena, options->jdk, "%s", why_not);
        return false;
    }
    struct inputs inputs = inputs_gather(path, options);
    if (inputs.failed && inputs.classes.count == 0)
        return false;
    struct command command = {.options = options, .path = path, .finder = finder, .out = out};
    if (options->build) {
        command.device = devices_choose(path->arena, options->device);
        if (!command.device)
            return false;
    }
    if (options->emit == EMIT_BYTECODE)
        return command_disassemble(&command, inputs.classes) && !inputs.failed;
    finder->homes.has_gaps = inputs.has_empty;
    homes_add_inputs(&finder->homes, inputs.classes);
    if (inputs.is_one_class && !options->json)
        return command_translate_class(&command, inputs.classes.items[0]);
    return command_translate_all(&command, &inputs);
}

static bool act(const struct options *options, struct kernel_finder *finder, struct text *out)
{
    switch (options->action) {
    case ACTION_TRANSLATE: return process_inputs(options, finder, out);
    case ACTION_DEVICES: return devices_list(out);
    case ACTION_DOCTOR: return devices_examine(out, options->device);
    case ACTION_HELP: text_append(out, options_help); break;
    case ACTION_VERSION: text_append(out, "bc2cl " BC2CL_VERSION "\n"); break;
    }
    return true;
}

static bool write_output(const char *path, const struct text *out)
{
    const char *why_not = file_write(path, (struct bytes){text_string(out), out->length});
    if (why_not)
        message_error(out->arena, path, "cannot write the output: %s", why_not);
    return !why_not;
}

static void run(void *context)
{
    struct invocation *invocation = context;
    struct arena *arena = &invocation->arena;
    console_start(arena, &invocation->argument_count, &invocation->arguments);
    struct options options = {0};
    if (!options_parse(arena, invocation->argument_count, invocation->arguments, &options)) {
        invocation->status = STATUS_BAD_USAGE;
        return;
    }
    invocation->options = options;
    struct text out = {.arena = arena};
    bool fine = act(&options, &invocation->finder, &out);
    invocation->has_output = fine || out.length > 0;
    if (invocation->has_output)
        fine &= write_output(options.output, &out);
    invocation->status = fine ? STATUS_OK : STATUS_BAD_INPUT;
}

/* It needs no memory, which may be what has run out. */
static void write_failure_as_json(const char *path)
{
    static const char failure[] = "{\"ok\": false, \"kernels\": []}\n";
    const char *why_not = file_write(path, (struct bytes){failure, sizeof failure - 1});
    if (why_not)
        fprintf(stderr, "bc2cl: error: cannot write the output: %s\n", why_not);
}

int main(int argument_count, char **arguments)
{
    struct invocation invocation = {.argument_count = argument_count, .arguments = arguments};
    invocation.arena.limit = (size_t)MEMORY_LIMIT_MB << 20;
    invocation.path.arena = &invocation.arena;
    invocation.finder.homes.members.path = &invocation.path;
    if (!arena_run(&invocation.arena, run, &invocation)) {
        if (invocation.arena.shortage == ARENA_OVER_LIMIT)
            fprintf(stderr, "bc2cl: error: the input needs more than %d MB of memory\n",
                    MEMORY_LIMIT_MB);
        else
            fputs("bc2cl: error: out of memory\n", stderr);
        invocation.status = STATUS_BAD_INPUT;
    }
    if (invocation.options.json && !invocation.has_output)
        write_failure_as_json(invocation.options.output);
    homes_close(&invocation.finder.homes);
    class_path_close(&invocation.path);
    arena_release(&invocation.arena);
    return (int)invocation.status;
}
