/* An event keeps its last reference until the watch ends, so that no other takes its address. */
#include "tests/runtime/event_watch.h"

#include <check.h>
#include <pthread.h>
#include <stdbool.h>

#include "runtime/opencl/loader.h"

enum { MOST_EVENTS = 1 << 14 };

static struct opencl_functions real;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct {
    cl_event event;
    int references;
} events[MOST_EVENTS];
static int count;

/* Gives the references that are left. An event that is new here has one. */
static int add_references(cl_event event, int change)
{
    pthread_mutex_lock(&mutex);
    int at = 0;
    while (at < count && events[at].event != event) {
        at++;
    }
    if (at == count && count < MOST_EVENTS) {
        events[count].event = event;
        events[count++].references = 1;
    }
    bool is_held = at < count && events[at].references > 0;
    int left = is_held ? (events[at].references += change) : 0;
    pthread_mutex_unlock(&mutex);
    if (!is_held) {
        ck_abort_msg(at == MOST_EVENTS ? "there are too many events to watch"
                                       : "an event is used after its last release");
    }
    return left;
}

static cl_int retain(cl_event event)
{
    add_references(event, 1);
    return real.clRetainEvent(event);
}

static cl_int release(cl_event event)
{
    return add_references(event, -1) > 0 ? real.clReleaseEvent(event) : CL_SUCCESS;
}

void event_watch_begin(void)
{
    real = opencl;
    opencl.clRetainEvent = retain;
    opencl.clReleaseEvent = release;
}

void event_watch_end(void)
{
    opencl = real;
    while (count > 0) {
        if (events[--count].references == 0) {
            opencl.clReleaseEvent(events[count].event);
        }
    }
}
