/* Runs the translator: a ClassTable is its class source, and its answer goes to a Translator. */
#include <stdlib.h>

#include "codegen/variant.h"
#include "jni/bridge.h"
#include "support/arena.h"

/* The other members only count during a run. */
struct hosted_translator {
    struct translator *translator;
    JNIEnv *env;
    jobject classes;
    char *text;  /* what the class source last returned */
    void *bytes; /* likewise */
};

const struct translation *bridge_translation(jlong translator)
{
    const struct hosted_translator *hosted = bridge_pointer(translator);
    return translator_translation(hosted->translator);
}

/* ---- The class source. After an exception it only fails, so that the run soon ends. ---- */

static class_id resolve_class(void *context, class_id from, const char *name)
{
    struct hosted_translator *hosted = context;
    JNIEnv *env = hosted->env;
    jstring java_name = bridge_name(env, name);
    jint type = bridge_call_int(env, hosted->classes, CALLBACK_RESOLVE, (jint)from, java_name);
    (*env)->DeleteLocalRef(env, java_name);
    return (class_id)type;
}

static const char *keep_text(struct hosted_translator *hosted, jstring text)
{
    free(hosted->text);
    hosted->text = bridge_copy_name(hosted->env, text);
    (*hosted->env)->DeleteLocalRef(hosted->env, text);
    return hosted->text ? hosted->text : "unknown";
}

static const char *name_class(void *context, class_id type)
{
    struct hosted_translator *hosted = context;
    return keep_text(hosted,
                     bridge_call_object(hosted->env, hosted->classes, CALLBACK_NAME, (jint)type));
}

static const uint8_t *keep_bytes(struct hosted_translator *hosted, jbyteArray array, size_t *size)
{
    JNIEnv *env = hosted->env;
    *size = array ? (size_t)(*env)->GetArrayLength(env, array) : 0;
    free(hosted->bytes);
    hosted->bytes = bridge_copy_bytes(env, array);
    (*env)->DeleteLocalRef(env, array);
    return hosted->bytes;
}

static bool read_class(void *context, class_id type, const uint8_t **bytes, size_t *size,
                       const char **origin)
{
    struct hosted_translator *hosted = context;
    JNIEnv *env = hosted->env;
    *bytes = keep_bytes(hosted, bridge_call_object(env, hosted->classes, CALLBACK_READ, (jint)type),
                        size);
    *origin = keep_text(hosted, bridge_call_object(env, hosted->classes, CALLBACK_ORIGIN));
    return *bytes != NULL;
}

static const uint8_t *outline_class(void *context, class_id type, size_t *size)
{
    struct hosted_translator *hosted = context;
    return keep_bytes(
        hosted, bridge_call_object(hosted->env, hosted->classes, CALLBACK_OUTLINE, (jint)type),
        size);
}

static bool is_initialised(void *context, class_id type)
{
    struct hosted_translator *hosted = context;
    return !bridge_call_int(hosted->env, hosted->classes, CALLBACK_IS_PENDING, (jint)type);
}

/* ---- The shape, as Shape.encode() wrote it ---- */

struct shape_reader {
    JNIEnv *env;
    struct arena arena;
    const jint *next;
    jobjectArray texts;
    jsize next_text;
    struct shape shape;
};

static uint32_t read_number(struct shape_reader *reader)
{
    return (uint32_t)*reader->next++;
}

static const char *read_text(struct shape_reader *reader)
{
    JNIEnv *env = reader->env;
    jstring string = (*env)->GetObjectArrayElement(env, reader->texts, reader->next_text++);
    size_t size = (size_t)(*env)->GetStringUTFLength(env, string) + 1;
    char *text = ARENA_ARRAY(&reader->arena, char, size);
    (*env)->GetStringUTFRegion(env, string, 0, (*env)->GetStringLength(env, string), text);
    (*env)->DeleteLocalRef(env, string);
    return text;
}

static void read_edge(struct shape_reader *reader, struct shape_edge *edge)
{
    edge->field.owner = read_number(reader);
    if (edge->field.owner) {
        edge->field.is_static = read_number(reader);
        edge->field.name = read_text(reader);
        edge->field.descriptor = read_text(reader);
    }
    edge->nullable = read_number(reader);
    edge->in_order = read_number(reader);
    edge->target_count = read_number(reader);
    edge->targets = (const uint32_t *)reader->next;
    reader->next += edge->target_count;
}

static void read_node(struct shape_reader *reader, struct shape_node *node)
{
    node->type = read_number(reader);
    node->single = read_number(reader);
    node->even = read_number(reader);
    node->fixed_length = (int32_t)read_number(reader);
    node->edge_count = read_number(reader);
    struct shape_edge *edges = ARENA_ARRAY(&reader->arena, struct shape_edge, node->edge_count);
    for (uint32_t i = 0; i < node->edge_count; i++) {
        read_edge(reader, &edges[i]);
    }
    node->edges = edges;
}

static void read_shape(void *context)
{
    struct shape_reader *reader = context;
    uint32_t count = read_number(reader);
    struct shape_node *nodes = ARENA_ARRAY(&reader->arena, struct shape_node, count);
    for (uint32_t i = 0; i < count; i++) {
        read_node(reader, &nodes[i]);
    }
    reader->shape = (struct shape){nodes, count};
}

/* ---- The answer ---- */

static jobject host_field(JNIEnv *env, jobject owner, const struct field_key *field)
{
    return bridge_call_object(env, owner, CALLBACK_FIELD, (jint)field->owner,
                              bridge_name(env, field->name), bridge_name(env, field->descriptor),
                              field->is_static);
}

static void report_wanted_fields(JNIEnv *env, jobject owner, const struct translator *translator)
{
    uint32_t count;
    const struct field_key *fields = translator_wanted_fields(translator, &count);
    for (uint32_t i = 0; i < count && bridge_push_frame(env); i++) {
        bridge_call(env, owner, CALLBACK_FOLLOW, host_field(env, owner, &fields[i]));
        (*env)->PopLocalFrame(env, NULL);
    }
}

static void report_wanted_classes(JNIEnv *env, jobject owner, const struct translator *translator)
{
    uint32_t count;
    const class_id *classes = translator_wanted_classes(translator, &count);
    bridge_call(env, owner, CALLBACK_INITIALISE, bridge_ints(env, (const jint *)classes, count));
}

static void report_parameter(JNIEnv *env, jobject owner, const struct parameter *parameter)
{
    bool is_buffer = parameter_is_buffer(parameter);
    bridge_call(env, owner, CALLBACK_ADD_PARAMETER, (jint)parameter->kind,
                bridge_text(env, parameter->name), (jchar)parameter->type, (jint)parameter->node,
                host_field(env, owner, &parameter->field),
                is_buffer && parameter->space == SPACE_LOCAL, is_buffer && parameter->written,
                (jint)parameter->update, (jint)parameter->parent);
    for (uint32_t i = 0; i < parameter->made_count; i++) {
        const struct made_object *made = &parameter->made[i];
        jintArray fields = bridge_ints(env, (const jint *)made->fields, made->field_count);
        bridge_call(env, owner, CALLBACK_ADD_MADE, (jint)made->tag, (jint)made->type, fields);
        (*env)->DeleteLocalRef(env, fields);
    }
}

static void report_translation(JNIEnv *env, jobject owner, const struct translation *translation)
{
    for (uint32_t i = 0; i < translation->parameter_count && bridge_push_frame(env); i++) {
        report_parameter(env, owner, &translation->parameters[i]);
        (*env)->PopLocalFrame(env, NULL);
    }
    bridge_call(env, owner, CALLBACK_ACCEPT, (jint)translation->tag_bits, translation->uses_group);
}

static void report(JNIEnv *env, jobject owner, const struct translator *translator,
                   enum translate_result result)
{
    bridge_call(env, owner, CALLBACK_FIT, (jint)translator_fitting_ranges(translator));
    switch (result) {
    case TRANSLATE_DONE: report_translation(env, owner, translator_translation(translator)); break;
    case TRANSLATE_WANTS_FIELDS: report_wanted_fields(env, owner, translator); break;
    case TRANSLATE_WANTS_INITIALISERS: report_wanted_classes(env, owner, translator); break;
    case TRANSLATE_REFUSED:
        bridge_call(env, owner, CALLBACK_REFUSE, bridge_text(env, translator_report(translator)));
        break;
    case TRANSLATE_OUT_OF_MEMORY: bridge_throw_out_of_memory(env); break;
    }
}

/* ---- Natives ---- */

static jlong create_translator(JNIEnv *env, jclass native, jstring java_entry, jint recursion_limit,
                               jboolean fast_math, jboolean initialises_early,
                               jint narrow_dimensions)
{
    char *entry = bridge_copy_name(env, java_entry);
    struct hosted_translator *hosted = bridge_allocate(env, 1, sizeof *hosted);
    if (hosted) {
        struct class_source source = {hosted,     resolve_class, name_class,
                                      read_class, outline_class, is_initialised};
        struct translator_options options = {
            .entry = entry,
            .recursion_limit = (uint32_t)recursion_limit,
            .fast_math = fast_math,
            .initialises_early = initialises_early,
            .narrow_dimensions = (uint8_t)narrow_dimensions,
            .java_8 = (*env)->GetVersion(env) == JNI_VERSION_1_8,
        };
        hosted->translator = translator_create(&source, &options);
        if (!hosted->translator) {
            free(hosted);
            hosted = NULL;
            bridge_throw_out_of_memory(env);
        }
    }
    free(entry);
    return bridge_handle(hosted);
}

static void run_translator(JNIEnv *env, jclass native, jobject owner, jlong handle, jobject classes,
                           jintArray shape, jobjectArray texts)
{
    jint *code = (*env)->GetIntArrayElements(env, shape, NULL);
    if (!code) {
        bridge_throw_out_of_memory(env);
        return;
    }
    struct hosted_translator *hosted = bridge_pointer(handle);
    hosted->env = env;
    hosted->classes = classes;
    struct shape_reader reader = {.env = env, .next = code, .texts = texts};
    enum translate_result result = arena_run(&reader.arena, read_shape, &reader)
                                       ? translator_run(hosted->translator, &reader.shape)
                                       : TRANSLATE_OUT_OF_MEMORY;
    arena_release(&reader.arena);
    (*env)->ReleaseIntArrayElements(env, shape, code, JNI_ABORT);
    free(hosted->text);
    free(hosted->bytes);
    *hosted = (struct hosted_translator){.translator = hosted->translator};
    report(env, owner, hosted->translator, result);
}

static jstring typical_source(JNIEnv *env, jclass native, jobject owner, jlong handle)
{
    struct variant_options options = {.constant_memory = true, .private_limit = SIZE_MAX};
    struct variant *variant = variant_create_typical(bridge_translation(handle), options);
    if (!variant) {
        bridge_throw_out_of_memory(env);
        return NULL;
    }
    jstring source = bridge_text(env, variant->source);
    variant_destroy(variant);
    return source;
}

static jstring describe_text(JNIEnv *env, jclass native, jobject owner, jlong handle, jint number,
                             jlong operand)
{
    char *text = translation_describe_text(bridge_translation(handle), number, operand);
    jstring string = bridge_name(env, text);
    free(text);
    return string;
}

static void destroy_translator(JNIEnv *env, jclass native, jlong handle)
{
    struct hosted_translator *hosted = bridge_pointer(handle);
    translator_destroy(hosted->translator);
    free(hosted);
}

const JNINativeMethod translator_natives[] = {
    {"createTranslator", "(" J_STRING "IZZI)J", create_translator},
    {"runTranslator",
     "(" J_CALLBACKS("TranslatorResults") "J" J_CALLBACKS("ClassSource") "[I[" J_STRING ")V",
     run_translator},
    {"typicalSource", "(" J_OBJECT "J)" J_STRING, typical_source},
    {"describeText", "(" J_OBJECT "JIJ)" J_STRING, describe_text},
    {"destroyTranslator", "(J)V", destroy_translator},
    {0},
};
