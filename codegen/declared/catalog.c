/* Numbers, fetches and parses the classes of a class path. */
#include "codegen/declared/catalog.h"

#include <string.h>

#include "codegen/classes/descriptor.h"
#include "codegen/classes/jdk.h"
#include "codegen/classes/lambdas.h"
#include "codegen/classes/library.h"
#include "support/text.h"

bool class_list_has(class_list list, const struct listed_class *type)
{
    VEC_EACH (listed, list) {
        if (listed == type)
            return true;
    }
    return false;
}

void class_list_add(struct arena *arena, class_list *list, struct listed_class *type)
{
    if (!class_list_has(*list, type))
        VEC_PUSH(arena, *list, type);
}

struct listed_class *catalog_find(struct catalog *catalog, const char *name)
{
    struct arena *arena = catalog->arena;
    void **slot = map_slot(arena, &catalog->by_name, name, strlen(name));
    if (!*slot) {
        struct listed_class *type = ARENA_NEW(arena, struct listed_class);
        type->name = arena_string(arena, name, strlen(name));
        type->id = catalog->classes.count + 1;
        VEC_PUSH(arena, catalog->classes, type);
        *slot = type;
    }
    return *slot;
}

void catalog_define(struct listed_class *type, struct bc2cl_class contents,
                    const struct classfile *file)
{
    type->contents = contents;
    type->file = file;
    type->fetched = type->parsed = true;
}

bool catalog_is_built_in(const char *name)
{
    return class_is_jdk(name) || text_starts_with(name, "com/aparapi/Kernel$") ||
           text_equal(name, "com/aparapi/Kernel");
}

/* With no bytes if the device library has no such class. */
static struct bc2cl_class fetch_built_in(const char *name)
{
    for (size_t i = 0; i < library_class_count; i++) {
        const struct library_class *built_in = &library_classes[i];
        if (text_equal(built_in->name, name))
            return (struct bc2cl_class){library_bytes() + built_in->offset, built_in->size,
                                        built_in->name};
    }
    return (struct bc2cl_class){0};
}

static struct bc2cl_class fetch_from_path(struct catalog *catalog, const char *name)
{
    const struct bc2cl_class_path *path = catalog->path;
    struct bc2cl_class found = {0};
    const char *why_not = path ? path->find(path->context, name, &found) : "there is no class path";
    if (why_not)
        return (struct bc2cl_class){.origin = text_format(catalog->arena, "%s", why_not)};
    found.bytes = arena_copy(catalog->arena, found.bytes, found.size);
    found.origin = text_format(catalog->arena, "%s", found.origin ? found.origin : name);
    return found;
}

static void fetch(struct catalog *catalog, struct listed_class *type)
{
    if (type->fetched)
        return;
    bool may_be_on_path =
        !catalog_is_built_in(type->name) || (catalog->has_jdk && !jdk_off_limits(type->name, NULL));
    /* The library has the API's interfaces, so that its jar need not be on the path. */
    if (may_be_on_path && text_starts_with(type->name, "bc2cl/"))
        type->contents = fetch_built_in(type->name);
    if (may_be_on_path && !type->contents.bytes)
        type->contents = fetch_from_path(catalog, type->name);
    type->fetched = true;
}

void catalog_look_for_jdk(struct catalog *catalog)
{
    catalog->has_jdk = fetch_from_path(catalog, "java/lang/Object").bytes != NULL;
}

const struct classfile *catalog_file(struct catalog *catalog, struct listed_class *type)
{
    if (type->parsed || type->name[0] == '[')
        return type->file;
    struct bc2cl_class contents = {0};
    if (catalog_is_built_in(type->name))
        contents = fetch_built_in(type->name);
    if (!contents.bytes) {
        fetch(catalog, type);
        contents = type->contents;
    }
    struct classfile_error ignored;
    if (contents.bytes)
        type->file = classfile_parse(catalog->arena, contents.bytes, contents.size, &ignored);
    type->parsed = true;
    return type->file;
}

/* ---- Subtypes ---- */

/* The list has no repeats, so classes that extend each other are no trap. */
class_list catalog_supertypes(struct catalog *catalog, struct listed_class *type)
{
    if (type->supertypes.count > 0)
        return type->supertypes;
    class_list supertypes = {0};
    VEC_PUSH(catalog->arena, supertypes, type);
    VEC_EACH (supertype, supertypes) {
        const struct classfile *file = catalog_file(catalog, supertype);
        if (!file || !file->super_name)
            continue;
        class_list_add(catalog->arena, &supertypes, catalog_find(catalog, file->super_name));
        for (uint32_t i = 0; i < file->interface_count; i++)
            class_list_add(catalog->arena, &supertypes, catalog_find(catalog, file->interfaces[i]));
    }
    type->supertypes = supertypes;
    return supertypes;
}

static bool is_array_subtype(struct catalog *catalog, const char *array, const char *wanted_array)
{
    const char *element = descriptor_class_name(catalog->arena, array + 1);
    const char *wanted = descriptor_class_name(catalog->arena, wanted_array + 1);
    return element && wanted &&
           catalog_is_subtype(catalog, catalog_find(catalog, element),
                              catalog_find(catalog, wanted));
}

bool catalog_is_subtype(struct catalog *catalog, struct listed_class *type,
                        struct listed_class *wanted)
{
    if (type == wanted || text_equal(wanted->name, "java/lang/Object"))
        return true;
    if (type->name[0] == '[' || wanted->name[0] == '[')
        return type->name[0] == wanted->name[0] &&
               is_array_subtype(catalog, type->name, wanted->name);
    return class_list_has(catalog_supertypes(catalog, type), wanted);
}

/* ---- Lambdas ---- */

/* The file may have changed since another catalog read it. */
static bool has_lambda_at(const struct classfile *file, uint32_t index)
{
    return index < file->constant_count && file->constants[index].tag == CONSTANT_INVOKE_DYNAMIC &&
           lambda_site_is_valid(&file->constants[index]);
}

struct listed_class *catalog_adopt(struct catalog *catalog, struct object_class type)
{
    struct arena *arena = catalog->arena;
    struct listed_class *host = catalog_find(catalog, type.name);
    const struct classfile *file = type.lambda.constant ? catalog_file(catalog, host) : NULL;
    if (!file || !has_lambda_at(file, type.lambda.constant))
        return host;
    struct listed_class *lambda =
        catalog_find(catalog, text_format(arena, "%s$$Lambda$%u", type.name, type.index));
    if (lambda->lambda)
        return lambda;
    type.lambda.host = host->id;
    lambda->lambda_index = type.index;
    lambda->lambda = arena_copy(arena, &type.lambda, sizeof type.lambda);
    catalog_define(lambda, host->contents, NULL);
    const char *made =
        descriptor_signature(arena, file->constants[type.lambda.constant].descriptor).result;
    struct listed_class *interface = catalog_find(catalog, descriptor_class_name(arena, made));
    class_list supertypes = catalog_supertypes(catalog, interface);
    VEC_PUSH(arena, lambda->supertypes, lambda);
    VEC_EACH (supertype, supertypes)
        VEC_PUSH(arena, lambda->supertypes, supertype);
    return lambda;
}

struct object_class catalog_export(const struct catalog *catalog, const struct listed_class *type)
{
    if (!type->lambda)
        return (struct object_class){.name = type->name};
    return (struct object_class){catalog->classes.items[type->lambda->host - 1]->name,
                                 *type->lambda, type->lambda_index};
}

/* ---- The translator's view ---- */

/* Each call has an arena_run() of its own: running out of memory must not jump across the
 * translator. */
struct request {
    struct catalog *catalog;
    const char *name;
    struct listed_class *type;
};

static bool serve(struct request *request, void (*work)(void *))
{
    bool served = arena_run(request->catalog->arena, work, request);
    request->catalog->ran_short |= !served;
    return served;
}

static void find_requested(void *context)
{
    struct request *request = context;
    request->type = catalog_find(request->catalog, request->name);
}

static void use_requested(void *context)
{
    struct request *request = context;
    fetch(request->catalog, request->type);
    if (!request->type->used && !catalog_is_built_in(request->type->name))
        VEC_PUSH(request->catalog->arena, request->catalog->used, request->type);
    request->type->used = true;
}

static class_id resolve_class(void *context, class_id from, const char *name)
{
    (void)from;
    struct request request = {.catalog = context, .name = name};
    return serve(&request, find_requested) ? request.type->id : 0;
}

static const char *name_class(void *context, class_id type)
{
    const struct catalog *catalog = context;
    return catalog->classes.items[type - 1]->name;
}

static bool read_class(void *context, class_id type, const uint8_t **bytes, size_t *size,
                       const char **origin)
{
    struct catalog *catalog = context;
    struct request request = {.catalog = catalog, .type = catalog->classes.items[type - 1]};
    if (!serve(&request, use_requested)) {
        *origin = "out of memory";
        return false;
    }
    *bytes = request.type->contents.bytes;
    *size = request.type->contents.size;
    *origin = request.type->contents.origin;
    return *bytes != NULL;
}

static const struct lambda_site *find_lambda(void *context, class_id type)
{
    const struct catalog *catalog = context;
    return catalog->classes.items[type - 1]->lambda;
}

struct class_source catalog_source(struct catalog *catalog)
{
    return (struct class_source){catalog,
                                 resolve_class,
                                 name_class,
                                 .read = read_class,
                                 .lambda = find_lambda,
                                 .lacks_jdk = !catalog->has_jdk};
}
