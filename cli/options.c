/* Parses the arguments. Long options may have one dash, as Java's -cp has. */
#include "cli/options.h"

#include <getopt.h>

#include "bc2cl/translate.h"
#include "cli/messages.h"
#include "codegen/variant.h"

const char options_help[] =
    "Usage: bc2cl [OPTION]... INPUT...\n"
    "Show what Java code becomes on an OpenCL device, or why it cannot run there.\n"
    "\n"
    "A kernel is a lambda or other function that bc2cl.Parallel gets, or a subclass of Kernel.\n"
    "An INPUT is a class file, the name of a class on the class path, a jar or a folder.\n"
    "For one class, the OpenCL C is printed. For anything more, each kernel is listed with\n"
    "whether it translates. So `bc2cl app.jar` is a build step that fails if a kernel can\n"
    "never run on a device.\n"
    "\n"
    "  -cp, --class-path PATH  folders, jars and DIR/* with more classes, between colons\n"
    "                          (on Windows, semicolons)\n"
    "  --jdk DIR               the JDK or JRE whose classes the kernels use\n"
    "  --source-path PATH      folders with the sources that errors quote\n"
    "  -o, --output FILE       write to FILE instead of standard output\n"
    "  --entry METHOD          translate METHOD instead of run\n"
    "  --emit=bytecode|ir|cl   print the class file, the optimised IR or OpenCL C\n"
    "  --strict                also fail for a race, anything unchecked, or no kernel at all\n"
    "  --json                  list the kernels and their problems as JSON\n"
    "  --exclude PATTERN       leave out the kernels whose names match, as in 'app.test.*'\n"
    "  --keep-checks           keep the checks that a typical launch does without\n"
    "  --lanes=N               print the code for a CPU, with N work-items to a vector\n"
    "  --tiles                 print the code for a large launch on a GPU\n"
    "  --fast-math             trade Java's exact floating point for speed\n"
    "  --build                 also compile the OpenCL C on a device, and show the log\n"
    "  --device DEVICE         use this one: a number, a type or part of a name\n"
    "  --devices               list the OpenCL devices\n"
    "  --doctor                also test them, and name the drivers that are missing\n"
    "  -h, --help              print this help\n"
    "  --version               print the version\n"
    "\n"
    "Exit status: 0 on success, 1 for input that cannot be translated, 2 for bad usage.\n";

enum {
    OPTION_CLASS_PATH = 256,
    OPTION_JDK,
    OPTION_SOURCE_PATH,
    OPTION_ENTRY,
    OPTION_EMIT,
    OPTION_JSON,
    OPTION_STRICT,
    OPTION_EXCLUDE,
    OPTION_KEEP_CHECKS,
    OPTION_LANES,
    OPTION_TILES,
    OPTION_FAST_MATH,
    OPTION_BUILD,
    OPTION_DEVICE,
    OPTION_DEVICES,
    OPTION_DOCTOR,
    OPTION_VERSION,
};

static const struct option long_options[] = {
    {"cp", required_argument, NULL, OPTION_CLASS_PATH},
    {"classpath", required_argument, NULL, OPTION_CLASS_PATH},
    {"class-path", required_argument, NULL, OPTION_CLASS_PATH},
    {"jdk", required_argument, NULL, OPTION_JDK},
    {"sourcepath", required_argument, NULL, OPTION_SOURCE_PATH},
    {"source-path", required_argument, NULL, OPTION_SOURCE_PATH},
    {"output", required_argument, NULL, 'o'},
    {"entry", required_argument, NULL, OPTION_ENTRY},
    {"emit", required_argument, NULL, OPTION_EMIT},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"json", no_argument, NULL, OPTION_JSON},
    {"exclude", required_argument, NULL, OPTION_EXCLUDE},
    {"keep-checks", no_argument, NULL, OPTION_KEEP_CHECKS},
    {"lanes", required_argument, NULL, OPTION_LANES},
    {"tiles", no_argument, NULL, OPTION_TILES},
    {"fast-math", no_argument, NULL, OPTION_FAST_MATH},
    {"build", no_argument, NULL, OPTION_BUILD},
    {"device", required_argument, NULL, OPTION_DEVICE},
    {"devices", no_argument, NULL, OPTION_DEVICES},
    {"doctor", no_argument, NULL, OPTION_DOCTOR},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {NULL, 0, NULL, 0},
};

static const char *set_emit(struct arena *arena, struct options *options, const char *word)
{
    static const char *const words[] = {
        [EMIT_BYTECODE] = "bytecode", [EMIT_IR] = "ir", [EMIT_CL] = "cl"};
    for (enum emit emit = EMIT_BYTECODE; emit <= EMIT_CL; emit++) {
        if (text_equal(word, words[emit])) {
            options->emit = emit;
            return NULL;
        }
    }
    return text_format(arena, "--emit takes bytecode, ir or cl, not '%s'", word);
}

static const char *set_lanes(struct arena *arena, struct options *options, const char *word)
{
    for (options->lanes = MOST_LANES; options->lanes > 0; options->lanes /= 2) {
        if (text_equal(word, text_format(arena, "%u", options->lanes)))
            return NULL;
    }
    return text_format(arena, "--lanes takes 1, 2, 4, 8 or 16, not '%s'", word);
}

/* Each of the next two returns what is wrong, or NULL. */
static const char *apply(struct arena *arena, struct options *options, int option,
                         const char *written)
{
    switch (option) {
    case OPTION_CLASS_PATH: VEC_PUSH(arena, options->class_paths, optarg); break;
    case OPTION_JDK: options->jdk = optarg; break;
    case OPTION_SOURCE_PATH: VEC_PUSH(arena, options->source_paths, optarg); break;
    case 'o': options->output = text_equal(optarg, "-") ? NULL : optarg; break;
    case OPTION_ENTRY: options->entry = optarg; break;
    case OPTION_EMIT: return set_emit(arena, options, optarg);
    case OPTION_STRICT: options->strict = true; break;
    case OPTION_JSON: options->json = true; break;
    case OPTION_EXCLUDE: VEC_PUSH(arena, options->excluded, optarg); break;
    case OPTION_KEEP_CHECKS: options->flags |= BC2CL_KEEP_CHECKS; break;
    case OPTION_TILES: options->tiles = true; return NULL;
    case OPTION_LANES: return set_lanes(arena, options, optarg);
    case OPTION_FAST_MATH: options->flags |= BC2CL_FAST_MATH; break;
    case OPTION_BUILD: options->build = true; break;
    case OPTION_DEVICE: options->device = optarg; break;
    case OPTION_DEVICES: options->action = ACTION_DEVICES; break;
    case OPTION_DOCTOR: options->action = ACTION_DOCTOR; break;
    case 'h': options->action = ACTION_HELP; break;
    case OPTION_VERSION: options->action = ACTION_VERSION; break;
    case ':': return text_format(arena, "the option '%s' needs a value", written);
    default: return text_format(arena, "unknown option '%s'", written);
    }
    return NULL;
}

static const char *check(struct arena *arena, const struct options *options)
{
    bool is_about_devices = options->action == ACTION_DEVICES || options->action == ACTION_DOCTOR;
    if (is_about_devices && options->inputs.count > 0)
        return "--devices and --doctor take no input; to build on a device, use --build";
    if (options->json && (is_about_devices || options->emit != EMIT_DEFAULT))
        return "--json lists kernels, so it does not go with --emit, --devices or --doctor";
    if (options->action == ACTION_TRANSLATE && options->inputs.count == 0)
        return "no input: name a class file, a class, a jar or a folder";
    if (options->build && options->emit == EMIT_BYTECODE)
        return "--emit=bytecode translates nothing, so there is nothing to --build";
    if (options->jdk && !*options->jdk)
        return "--jdk is empty: name a folder such as /usr/lib/jvm/default-java";
    if (options->tiles && options->lanes > 0)
        return "--tiles is for a GPU and --lanes for a CPU, so give only one";
    if (options->tiles && (options->emit == EMIT_BYTECODE || options->emit == EMIT_IR))
        return "--tiles only changes the OpenCL C, not what this --emit prints";
    if (options->lanes > 0 && (options->emit == EMIT_BYTECODE || options->emit == EMIT_IR))
        return "--lanes only changes the OpenCL C, not what this --emit prints";
    if (options->device && !options->build && options->action != ACTION_DOCTOR)
        return "--device only has a meaning with --build or --doctor";
    if (!options->output)
        return NULL;
    bool is_input = path_has_extension(options->output, ".class") ||
                    path_has_extension(options->output, ".jar") ||
                    path_has_extension(options->output, ".java");
    VEC_EACH (input, options->inputs)
        is_input |= paths_are_one_file(input, options->output);
    if (is_input && path_is_file(options->output))
        return text_format(arena, "the output would replace %s", options->output);
    return NULL;
}

bool options_parse(struct arena *arena, int count, char **arguments, struct options *options)
{
    const char *wrong = NULL;
    while (!wrong) {
        int next = optind;
        /* The dash asks for inputs in place, as option 1; the colon keeps getopt quiet. */
        int option = getopt_long_only(count, arguments, "-:o:h", long_options, NULL);
        if (option == -1)
            break;
        if (option == 1)
            VEC_PUSH(arena, options->inputs, optarg);
        else
            wrong = apply(arena, options, option, arguments[next]);
    }
    for (int i = optind; i < count; i++)
        VEC_PUSH(arena, options->inputs, arguments[i]);
    if (!wrong)
        wrong = check(arena, options);
    if (wrong) {
        message_error(arena, NULL, "%s", wrong);
        message_detail(arena, "Usage: bc2cl [OPTION]... INPUT...  (--help says more)");
    }
    return !wrong;
}
