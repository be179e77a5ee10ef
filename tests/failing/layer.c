/* The plan of what is to fail, and the natives that set it. */
#include "tests/failing/layer.h"

#include <jni.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/os/clock.h"
#include "support/os/thread.h"

enum { MOST_PRETENCES = 8, LONGEST_TEXT = 128 };

static struct mutex mutex = MUTEX_INITIALIZER;

static struct plan {
    enum victim victim;
    char prefix[LONGEST_TEXT]; /* of the functions that count */
    int32_t countdown;         /* the call that brings it to 0 fails */
    int32_t status;
    bool lasts;
    const char *first_failure;
} plan;

static struct pretence {
    uint32_t key;
    size_t size;
    jbyte value[LONGEST_TEXT];
} pretences[MOST_PRETENCES];
static _Atomic size_t pretence_count;

static struct rewriting {
    char from[LONGEST_TEXT], to[LONGEST_TEXT];
} rewritings[MOST_PRETENCES];
static _Atomic size_t rewriting_count;

static _Atomic int64_t counts[COUNT_KINDS];
static _Atomic bool copies_host_buffers;

int32_t layer_verdict(enum victim victim, const char *function)
{
    mutex_lock(&mutex);
    bool fails = false;
    if (victim == plan.victim && strncmp(function, plan.prefix, strlen(plan.prefix)) == 0) {
        fails = plan.first_failure ? plan.lasts : plan.countdown > 0 && --plan.countdown == 0;
    }
    if (fails && !plan.first_failure) {
        plan.first_failure = function;
    }
    int32_t status = fails ? plan.status : 0;
    mutex_unlock(&mutex);
    return status;
}

bool layer_failure_lasts(void)
{
    mutex_lock(&mutex);
    bool lasts = plan.lasts;
    mutex_unlock(&mutex);
    return lasts;
}

bool layer_copies_host_buffers(void)
{
    return copies_host_buffers;
}

void layer_count(enum count count, int change)
{
    counts[count] += change;
}

const void *layer_pretence(uint32_t key, size_t *size)
{
    for (size_t i = 0; i < pretence_count; i++) {
        if (pretences[i].key == key) {
            *size = pretences[i].size;
            return pretences[i].value;
        }
    }
    return NULL;
}

static const struct rewriting *rewriting_at(const char *text)
{
    for (size_t i = 0; i < rewriting_count; i++) {
        if (strncmp(text, rewritings[i].from, strlen(rewritings[i].from)) == 0) {
            return &rewritings[i];
        }
    }
    return NULL;
}

char *layer_rewrite(const char *text)
{
    char *result = rewriting_count > 0 ? calloc(strlen(text) + 1, LONGEST_TEXT) : NULL;
    for (char *end = result; end && *text;) {
        const struct rewriting *rewriting = rewriting_at(text);
        if (rewriting) {
            end = stpcpy(end, rewriting->to);
            text += strlen(rewriting->from);
        } else {
            *end++ = *text++;
        }
    }
    return result;
}

/* Returns the plan before. */
static struct plan replace_plan(struct plan next)
{
    mutex_lock(&mutex);
    struct plan old = plan;
    plan = next;
    mutex_unlock(&mutex);
    return old;
}

NATIVE(void, arm,
       (JNIEnv * env, jclass layer, jint victim, jstring prefix, jint nth, jint status,
        jboolean lasts))
{
    struct plan next = {.victim = victim, .countdown = nth, .status = status, .lasts = lasts};
    (*env)->GetStringUTFRegion(env, prefix, 0, (*env)->GetStringLength(env, prefix), next.prefix);
    replace_plan(next);
}

NATIVE(jstring, disarm, (JNIEnv * env, jclass layer))
{
    const char *function = replace_plan((struct plan){0}).first_failure;
    return function ? (*env)->NewStringUTF(env, function) : NULL;
}

NATIVE(jlong, count, (JNIEnv * env, jclass layer, jint count))
{
    return counts[count];
}

NATIVE(void, copyHostBuffers, (JNIEnv * env, jclass layer))
{
    copies_host_buffers = true;
}

static void linger(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 400 * MILLISECOND}, NULL);
}

NATIVE(void, linger, (JNIEnv * env, jclass layer))
{
    (void)atexit(linger);
}

NATIVE(void, answer, (JNIEnv * env, jclass layer, jint key, jbyteArray value))
{
    struct pretence *pretence = &pretences[pretence_count];
    jsize size = (*env)->GetArrayLength(env, value);
    *pretence = (struct pretence){.key = (uint32_t)key, .size = (size_t)size};
    (*env)->GetByteArrayRegion(env, value, 0, size, pretence->value);
    pretence_count++;
}

NATIVE(void, addRewriting, (JNIEnv * env, jclass layer, jstring from, jstring to))
{
    struct rewriting *rewriting = &rewritings[rewriting_count];
    (*env)->GetStringUTFRegion(env, from, 0, (*env)->GetStringLength(env, from), rewriting->from);
    (*env)->GetStringUTFRegion(env, to, 0, (*env)->GetStringLength(env, to), rewriting->to);
    rewriting_count++;
}
