/* Java arrays and direct buffers as the launcher's host memory. */
#ifndef JNI_ARRAYS_H
#define JNI_ARRAYS_H

#include "jni/jvm.h"
#include "runtime/memory/host.h"

/* The context of a struct host_memory, for one native call. */
struct java_host {
    JNIEnv *env;
    jobject commands; /* a Callbacks.Commands, or NULL */
    int pins;         /* how many the call holds */
    int64_t pinned_since;
};

/* What the handle of a struct host_array points to. */
struct java_array {
    jobject object; /* an array, a direct buffer or NULL */
    char type;      /* of the elements, as in struct parameter */
    int64_t size;   /* of the elements that are in use, in bytes */
    void *address;  /* of a direct buffer */
};

struct host_memory arrays_as_host_memory(struct java_host *host);

/* Fills in the handle, which must outlast the result. */
struct host_array arrays_describe(JNIEnv *env, jobject object, char type, int64_t count,
                                  struct java_array *handle);

#endif
