/* Runs the translator: a ClassTable is its class source, and its answer goes to a Translator. */
#include <stdlib.h>

#include "codegen/variant.h"
#include "jni/jvm.h"
#include "support/arena.h"

/* Only `translator` lasts from one run to the next. */
struct java_translator {
    struct translator *translator;
    JNIEnv *env;
    jobject owner, classes;
    char *text;  /* the string that the class source last returned */
    void *bytes; /* the bytes that it last returned */
};

const struct translation *translation_of(jlong translator)
{
    const struct java_translator *self = jvm_pointer(translator);
    return translator_translation(self->translator);
}

/* ---- The class source. After an exception it only fails, so that the run soon ends. ---- */

static class_id resolve_class(void *context, class_id from, const char *name)
{
    struct java_translator *self = context;
    JNIEnv *env = self->env;
    jstring java_name = jvm_name(env, name);
    jint type = jvm_call_int(env, self->classes, CALLBACK_RESOLVE, (jint)from, java_name);
    (*env)->DeleteLocalRef(env, java_name);
    return (class_id)type;
}

static const char *copy_text(struct java_translator *self, jstring text)
{
    free(self->text);
    self->text = jvm_copy_name(self->env, text);
    (*self->env)->DeleteLocalRef(self->env, text);
    return self->text ? self->text : "unknown";
}

static const char *name_class(void *context, class_id type)
{
    struct java_translator *self = context;
    return copy_text(self, jvm_call_object(self->env, self->classes, CALLBACK_NAME, (jint)type));
}

static const uint8_t *copy_bytes(struct java_translator *self, jbyteArray array, size_t *size)
{
    JNIEnv *env = self->env;
    *size = array ? (size_t)(*env)->GetArrayLength(env, array) : 0;
    free(self->bytes);
    self->bytes = jvm_copy_bytes(env, array);
    (*env)->DeleteLocalRef(env, array);
    return self->bytes;
}

static bool read_class(void *context, class_id type, const uint8_t **bytes, size_t *size,
                       const char **origin)
{
    struct java_translator *self = context;
    JNIEnv *env = self->env;
    *bytes = copy_bytes(self, jvm_call_object(env, self->classes, CALLBACK_READ, (jint)type), size);
    *origin = copy_text(self, jvm_call_object(env, self->classes, CALLBACK_ORIGIN));
    return *bytes != NULL;
}

static const uint8_t *outline_class(void *context, class_id type, size_t *size)
{
    struct java_translator *self = context;
    return copy_bytes(self, jvm_call_object(self->env, self->classes, CALLBACK_OUTLINE, (jint)type),
                      size);
}

static bool is_initialised(void *context, class_id type)
{
    struct java_translator *self = context;
    return !jvm_call_int(self->env, self->classes, CALLBACK_IS_PENDING, (jint)type);
}

static bool read_constant(void *context, class_id type, const char *name, const char *descriptor,
                          uint64_t *bits)
{
    struct java_translator *self = context;
    JNIEnv *env = self->env;
    if (!jvm_push_frame(env)) {
        return false;
    }
    jlongArray found = jvm_call_object(env, self->classes, CALLBACK_CONSTANT, (jint)type,
                                       jvm_name(env, name), jvm_name(env, descriptor));
    if (found) {
        (*env)->GetLongArrayRegion(env, found, 0, 1, (jlong *)bits);
    }
    (*env)->PopLocalFrame(env, NULL);
    return found != NULL;
}

static uint8_t scratch_ranges(void *context, class_id type, const char *name)
{
    struct java_translator *self = context;
    JNIEnv *env = self->env;
    jstring java_name = jvm_name(env, name);
    jint ranges = jvm_call_int(env, self->owner, CALLBACK_SCRATCH_RANGES, (jint)type, java_name);
    (*env)->DeleteLocalRef(env, java_name);
    return (uint8_t)ranges;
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
    return jvm_call_object(env, owner, CALLBACK_FIELD, (jint)field->owner,
                           jvm_name(env, field->name), jvm_name(env, field->descriptor),
                           field->is_static);
}

static void report_wanted_fields(JNIEnv *env, jobject owner, const struct translator *translator)
{
    uint32_t count;
    const struct field_key *fields = translator_wanted_fields(translator, &count);
    for (uint32_t i = 0; i < count && jvm_push_frame(env); i++) {
        jvm_call(env, owner, CALLBACK_FOLLOW, host_field(env, owner, &fields[i]));
        (*env)->PopLocalFrame(env, NULL);
    }
}

static void report_wanted_classes(JNIEnv *env, jobject owner, const struct translator *translator)
{
    uint32_t count;
    const class_id *classes = translator_wanted_classes(translator, &count);
    jvm_call(env, owner, CALLBACK_INITIALISE, jvm_ints(env, (const jint *)classes, count));
}

static void report_parameter(JNIEnv *env, jobject owner, const struct parameter *parameter)
{
    bool is_buffer = parameter_is_buffer(parameter);
    jvm_call(env, owner, CALLBACK_ADD_PARAMETER, (jint)parameter->kind,
             jvm_text(env, parameter->name), (jchar)parameter->type, (jint)parameter->node,
             host_field(env, owner, &parameter->field),
             is_buffer && parameter->space == SPACE_LOCAL, is_buffer && parameter->written,
             (jint)parameter->update, (jint)parameter->parent);
    for (uint32_t i = 0; i < parameter->made_count; i++) {
        const struct made_object *made = &parameter->made[i];
        jintArray fields = jvm_ints(env, (const jint *)made->fields, made->field_count);
        jvm_call(env, owner, CALLBACK_ADD_MADE, (jint)made->tag, (jint)made->type, fields);
        (*env)->DeleteLocalRef(env, fields);
    }
    if (parameter_only_takes_references(parameter)) {
        jvm_call(env, owner, CALLBACK_STOP_FOLLOWING);
    }
    if (parameter->kind == PARAMETER_COLUMN && parameter->ignores_identity) {
        jvm_call(env, owner, CALLBACK_IGNORE_IDENTITY);
    }
}

static void report_translation(JNIEnv *env, jobject owner, const struct translation *translation)
{
    for (uint32_t i = 0; i < translation->parameter_count && jvm_push_frame(env); i++) {
        report_parameter(env, owner, &translation->parameters[i]);
        (*env)->PopLocalFrame(env, NULL);
    }
    for (uint32_t i = 0; i < translation->exits.count && jvm_push_frame(env); i++) {
        const struct side_exit *exit = &translation->exits.items[i];
        jvm_call(env, owner, CALLBACK_ADD_EXIT, (jint)exit->kind, jvm_text(env, exit->report));
        (*env)->PopLocalFrame(env, NULL);
    }
    for (uint32_t i = 0; i < translation->races.count && jvm_push_frame(env); i++) {
        const struct race *race = &translation->races.items[i];
        jvm_call(env, owner, CALLBACK_ADD_RACE, jvm_text(env, race->report), (jint)race->dimension,
                 race->distance,
                 jvm_ints(env, (const jint *)race->conditions, (size_t)2 * race->condition_count));
        (*env)->PopLocalFrame(env, NULL);
    }
    jvm_call(env, owner, CALLBACK_ACCEPT, (jint)translation->tag_bits, translation->uses_group,
             translation->has_launch_sizes, translation->exits.recovery == RECOVERY_UNDO_ALL,
             translation->is_exact, translation->has_long_loop);
}

static void report(JNIEnv *env, jobject owner, const struct translator *translator,
                   enum translate_result result)
{
    jvm_call(env, owner, CALLBACK_FIT, (jint)translator_fitting_ranges(translator));
    switch (result) {
    case TRANSLATE_DONE: report_translation(env, owner, translator_translation(translator)); break;
    case TRANSLATE_WANTS_FIELDS: report_wanted_fields(env, owner, translator); break;
    case TRANSLATE_WANTS_INITIALISERS: report_wanted_classes(env, owner, translator); break;
    case TRANSLATE_REFUSED:
        jvm_call(env, owner, CALLBACK_REFUSE, jvm_text(env, translator_report(translator)));
        break;
    case TRANSLATE_OUT_OF_MEMORY: jvm_throw_out_of_memory(env); break;
    }
}

/* ---- Natives ---- */

static jlong create_translator(JNIEnv *env, jclass native, jstring java_entry, jint recursion_limit,
                               jint room, jboolean fixes_all_room, jboolean fast_math,
                               jboolean lacks_double, jboolean initialises_early,
                               jint narrow_dimensions)
{
    char *entry = jvm_copy_name(env, java_entry);
    struct java_translator *self = jvm_calloc(env, 1, sizeof *self);
    if (self) {
        struct class_source source = {self,
                                      resolve_class,
                                      name_class,
                                      read_class,
                                      outline_class,
                                      is_initialised,
                                      .constant = read_constant,
                                      .scratch_ranges = scratch_ranges};
        struct translator_options options = {
            .entry = entry,
            .recursion_limit = (uint32_t)recursion_limit,
            .room = (uint32_t)room,
            .fixes_all_room = fixes_all_room,
            .fast_math = fast_math,
            .lacks_double = lacks_double,
            .initialises_early = initialises_early,
            .narrow_dimensions = (uint8_t)narrow_dimensions,
            .java_8 = (*env)->GetVersion(env) == JNI_VERSION_1_8,
        };
        self->translator = translator_create(&source, &options);
        if (!self->translator) {
            free(self);
            self = NULL;
            jvm_throw_out_of_memory(env);
        }
    }
    free(entry);
    return jvm_handle(self);
}

static void run_translator(JNIEnv *env, jclass native, jobject owner, jlong handle, jobject classes,
                           jintArray shape, jobjectArray texts)
{
    jint *code = (*env)->GetIntArrayElements(env, shape, NULL);
    if (!code) {
        jvm_throw_out_of_memory(env);
        return;
    }
    struct java_translator *self = jvm_pointer(handle);
    self->env = env;
    self->owner = owner;
    self->classes = classes;
    struct shape_reader reader = {.env = env, .next = code, .texts = texts};
    enum translate_result result = arena_run(&reader.arena, read_shape, &reader)
                                       ? translator_run(self->translator, &reader.shape)
                                       : TRANSLATE_OUT_OF_MEMORY;
    arena_release(&reader.arena);
    (*env)->ReleaseIntArrayElements(env, shape, code, JNI_ABORT);
    free(self->text);
    free(self->bytes);
    *self = (struct java_translator){.translator = self->translator};
    report(env, owner, self->translator, result);
}

static jstring typical_source(JNIEnv *env, jclass native, jobject owner, jlong handle)
{
    struct variant_options options = {.constant_memory = true, .private_limit = SIZE_MAX};
    struct variant *variant = variant_create_typical(translation_of(handle), options);
    if (!variant) {
        jvm_throw_out_of_memory(env);
        return NULL;
    }
    jstring source = jvm_text(env, variant->source);
    variant_destroy(variant);
    return source;
}

static jstring describe_text(JNIEnv *env, jclass native, jobject owner, jlong handle, jint number,
                             jlong operand)
{
    char *text = translation_describe_text(translation_of(handle), number, operand);
    jstring string = jvm_name(env, text);
    free(text);
    return string;
}

static void destroy_translator(JNIEnv *env, jclass native, jlong handle)
{
    struct java_translator *self = jvm_pointer(handle);
    translator_destroy(self->translator);
    free(self);
}

const JNINativeMethod translator_natives[] = {
    {"createTranslator", "(" J_STRING "IIZZZZI)J", create_translator},
    {"runTranslator",
     "(" J_CALLBACKS("TranslatorResults") "J" J_CALLBACKS("ClassSource") "[I[" J_STRING ")V",
     run_translator},
    {"typicalSource", "(" J_OBJECT "J)" J_STRING, typical_source},
    {"describeText", "(" J_OBJECT "JIJ)" J_STRING, describe_text},
    {"destroyTranslator", "(J)V", destroy_translator},
    {0},
};
