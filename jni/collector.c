/* Every collector stops the world, and tells JVMTI so, before it starts to move objects. Until
 * then an array keeps its pages.
 *
 * While an array is pinned, HotSpot up to JDK 21 puts a collection off until the pin ends. The
 * thread that wanted it then tries to allocate again, and may need another, as when the young
 * generation was not enough or other threads were quicker. After three such waits it gets an
 * OutOfMemoryError, however much garbage there is. So when pins have put off two collections in
 * quick succession, there are none for a while, in which every waiting thread can collect for
 * itself. Where collections come back to back, a thread can lose that race for seconds, so pins are
 * then avoided, by those who can copy instead, for as long as that lasts. */
#include "jni/collector.h"

#include <jvmti.h>
#include <stdatomic.h>

#include "runtime/memory/page_locks.h"
#include "runtime/numbers.h"
#include "support/os/clock.h"
#include "support/os/thread.h"

/* Enough for a waiting thread to be scheduled on a busy machine. */
#define RETRY_TIME (100 * MILLISECOND)
/* Collections count as back to back while pauses take over a fifth of the time. */
enum { EXTENSION_PER_PAUSE = 5 };

static struct mutex start_lock = MUTEX_INITIALIZER;
static _Atomic bool started, watching;

/* A collection that was put off runs inside the call that ends the last pin. */
static _Atomic int ending_pins;
static _Atomic int64_t ending_pin_began;
static _Atomic int64_t pause_began;
static _Atomic bool is_paused, was_put_off;
/* Until retries_end, threads may still be retrying allocations that a pin held up. Until
 * avoidance_ends, copies are preferred to pins. Until delay_ends, no pin begins. */
static _Atomic int64_t retries_end, avoidance_ends, delay_ends;

static void JNICALL on_pause_start(jvmtiEnv *tools)
{
    pause_began = clock_now();
    is_paused = true;
    was_put_off = ending_pins > 0;
    page_locks_drop_all();
}

/* The limit lets the period end soon after the last pause, however long that was. */
static void extend_after_pause(_Atomic int64_t *end, int64_t now)
{
    if (pause_began < *end) {
        *end = least(*end + EXTENSION_PER_PAUSE * (now - pause_began), now + 2 * RETRY_TIME);
    }
}

static void JNICALL on_pause_end(jvmtiEnv *tools)
{
    int64_t from = clock_now();
    extend_after_pause(&retries_end, from);
    extend_after_pause(&avoidance_ends, from);
    is_paused = false;
    if (!was_put_off) {
        return;
    }
    if (ending_pin_began < retries_end) {
        delay_ends = from += RETRY_TIME;
        avoidance_ends = greatest(avoidance_ends, from);
    }
    retries_end = from + RETRY_TIME;
}

static bool watch_pauses(JNIEnv *env)
{
    const jvmtiCapabilities capabilities = {.can_generate_garbage_collection_events = 1};
    const jvmtiEventCallbacks callbacks = {.GarbageCollectionStart = on_pause_start,
                                           .GarbageCollectionFinish = on_pause_end};
    JavaVM *vm;
    jvmtiEnv *tools;
    return (*env)->GetJavaVM(env, &vm) == JNI_OK &&
           (*vm)->GetEnv(vm, (void **)&tools, JVMTI_VERSION_1_2) == JNI_OK &&
           (*tools)->AddCapabilities(tools, &capabilities) == JVMTI_ERROR_NONE &&
           (*tools)->SetEventCallbacks(tools, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
           (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE,
                                              JVMTI_EVENT_GARBAGE_COLLECTION_START,
                                              NULL) == JVMTI_ERROR_NONE &&
           (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE,
                                              JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
                                              NULL) == JVMTI_ERROR_NONE;
}

bool collector_watch(JNIEnv *env)
{
    if (!started) {
        mutex_lock(&start_lock);
        if (!started) {
            watching = watch_pauses(env);
            started = true;
        }
        mutex_unlock(&start_lock);
    }
    return watching;
}

bool collector_avoids_pins(void)
{
    return avoidance_ends > 0 && (is_paused ? pause_began : clock_now()) < avoidance_ends;
}

int64_t collector_pin_delay(void)
{
    int64_t left = delay_ends > 0 ? delay_ends - clock_now() : 0;
    return left > 0 ? left : 0;
}

void collector_before_unpin(int64_t pinned_since)
{
    ending_pin_began = pinned_since;
    ending_pins++;
}

void collector_after_unpin(void)
{
    ending_pins--;
}
