/* A pin is a critical section of JNI. The JVM may answer one with a copy, as HotSpot does under
 * -Xcheck:jni and OpenJ9 may for large arrays, and releasing that would overwrite what other
 * threads have done to the array. Such arrays are only ever read and written by region. */
#include "jni/arrays.h"

#include <stdatomic.h>
#include <string.h>

#include "jni/collector.h"
#include "support/os/clock.h"
#include "support/os/thread.h"

/* In bytes. A JVM that copies an array is taken to copy all larger ones. */
static _Atomic int64_t largest_in_place;
static _Atomic int64_t smallest_copied = INT64_MAX;

/* NULL if the JVM says that it has made a copy, or has no memory for one. */
static void *enter_critical(JNIEnv *env, const struct java_array *array)
{
    jboolean is_copy = JNI_FALSE;
    void *elements = (*env)->GetPrimitiveArrayCritical(env, array->object, &is_copy);
    if (!elements) {
        (*env)->ExceptionClear(env);
    } else if (is_copy) {
        (*env)->ReleasePrimitiveArrayCritical(env, array->object, elements, JNI_ABORT);
    }
    return is_copy ? NULL : elements;
}

/* HotSpot does not report its copies, but two copies of one array differ in their addresses. */
static void try_pin(JNIEnv *env, const struct java_array *array)
{
    void *first = enter_critical(env, array);
    void *second = first ? enter_critical(env, array) : NULL;
    if (second) {
        (*env)->ReleasePrimitiveArrayCritical(env, array->object, second, JNI_ABORT);
    }
    if (first) {
        (*env)->ReleasePrimitiveArrayCritical(env, array->object, first, JNI_ABORT);
    }
    *(second && first == second ? &largest_in_place : &smallest_copied) = array->size;
}

static enum pin_outlook can_pin(void *context, void *handle)
{
    const struct java_host *host = context;
    const struct java_array *array = handle;
    if (array->address) {
        return PIN_NOW;
    }
    /* A second pin delays no further collection. */
    bool is_unwelcome = host->pins == 0 && collector_avoids_pins();
    if (array->size > largest_in_place && array->size < smallest_copied) {
        try_pin(host->env, array);
    }
    if (array->size >= smallest_copied) {
        return PIN_NEVER;
    }
    return is_unwelcome ? PIN_AFTER_A_WAIT : PIN_NOW;
}

static void unpin(void *context, void *handle, void *elements)
{
    struct java_host *host = context;
    const struct java_array *array = handle;
    if (array->address) {
        return;
    }
    host->pins--;
    collector_before_unpin(host->pinned_since);
    (*host->env)->ReleasePrimitiveArrayCritical(host->env, array->object, elements, 0);
    collector_after_unpin();
}

static void *pin(void *context, void *handle)
{
    struct java_host *host = context;
    const struct java_array *array = handle;
    if (array->address) {
        return array->address;
    }
    for (;;) {
        /* Even a pin that is given up at once can put off a collection. */
        int64_t delay = host->pins == 0 ? collector_pin_delay() : 0;
        if (delay > 0) {
            thread_sleep(delay);
            continue;
        }
        void *elements = enter_critical(host->env, array);
        if (!elements) {
            return NULL;
        }
        if (host->pins++ > 0) {
            return elements;
        }
        /* Pinning waits for any collection under way, which may start a delay. */
        host->pinned_since = clock_now();
        if (collector_pin_delay() == 0) {
            return elements;
        }
        unpin(context, handle, elements);
    }
}

/* A descriptor letter, and the type in the names of JNI's functions. */
#define ARRAY_TYPES(X) \
    X('Z', Boolean)    \
    X('B', Byte)       \
    X('C', Char)       \
    X('S', Short)      \
    X('J', Long)       \
    X('F', Float)      \
    X('D', Double)

static void copy(void *context, void *handle, enum launch_command direction, int64_t offset,
                 int64_t size, void *bytes)
{
    const struct java_host *host = context;
    JNIEnv *env = host->env;
    const struct java_array *array = handle;
    /* While one array is pinned, JNI allows no call but to pin another. */
    char *elements = array->address || host->pins > 0 ? pin(context, handle) : NULL;
    if (elements) {
        bool is_upload = direction == LAUNCH_UPLOAD;
        memcpy(is_upload ? bytes : elements + offset, is_upload ? elements + offset : bytes,
               (size_t)size);
        unpin(context, handle, elements);
        return;
    }
    int64_t element_size = (int64_t)parameter_type_size(array->type);
    jsize first = (jsize)(offset / element_size);
    jsize count = (jsize)(size / element_size);
#define COPY_REGION(Type)                                                        \
    if (direction == LAUNCH_UPLOAD) {                                            \
        (*env)->Get##Type##ArrayRegion(env, array->object, first, count, bytes); \
    } else {                                                                     \
        (*env)->Set##Type##ArrayRegion(env, array->object, first, count, bytes); \
    }
#define AS_CASE(letter, Type) \
    case letter: COPY_REGION(Type) break;
    switch (array->type) {
        ARRAY_TYPES(AS_CASE)
    default: COPY_REGION(Int) break;
    }
}

struct host_memory arrays_as_host_memory(struct java_host *host)
{
    collector_watch(host->env);
    return (struct host_memory){host, can_pin, pin, unpin, copy};
}

struct host_array arrays_describe(JNIEnv *env, jobject object, char type, int64_t count,
                                  struct java_array *handle)
{
    *handle = (struct java_array){object, type, count * (int64_t)parameter_type_size(type),
                                  object ? (*env)->GetDirectBufferAddress(env, object) : NULL};
    return (struct host_array){handle, count, .is_off_heap = handle->address != NULL};
}
