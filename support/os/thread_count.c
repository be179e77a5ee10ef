/* Finds how many threads can be had, on any system. */
#include <stddef.h>

#include "support/os/thread.h"

/* Each thread starts the next and waits for it, so all are alive at once. */
static void *start_more(void *left)
{
    struct thread next;
    if (*(int *)left > 0) {
        --*(int *)left;
        if (thread_start(&next, NULL, start_more, left)) {
            thread_join(&next);
        } else {
            ++*(int *)left;
        }
    }
    return NULL;
}

int thread_count_startable(int wanted)
{
    int left = wanted;
    start_more(&left);
    return wanted - left;
}
