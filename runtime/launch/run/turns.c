/* Keeps one kernel from running in two different grids of one local size at once.
 *
 * PoCL loads a kernel once for each width of grid, with an offset and without, and counts the
 * commands that use each copy. When a command ends, it lowers the count of whichever copy with that
 * source and local size was used last, and aborts if that is 0. Its list of copies serves the whole
 * process, and so does the queue here. Threads whose commands are all alike still run together. */
#include "runtime/launch/run/run.h"
#include "runtime/opencl/program.h"

static struct mutex mutex = MUTEX_INITIALIZER;
static struct condition_variable ended = CONDITION_INITIALIZER;
static struct turn *oldest;

static bool conflict(const struct turn *first, const struct turn *second)
{
    bool are_alike = first->is_uniform && second->is_uniform;
    for (int i = 0; i < 3; i++) {
        if (first->local[i] != second->local[i]) {
            return false;
        }
        are_alike &= first->groups[i] == second->groups[i];
    }
    return !are_alike && first->source.high == second->source.high &&
           first->source.low == second->source.low;
}

/* The thread that left a kernel queued may not come back for long, so its event is awaited here. A
 * failure is that thread's to report. */
static bool must_wait(const struct turn *turn)
{
    for (const struct turn *earlier = oldest; earlier != turn; earlier = earlier->next) {
        if (!conflict(earlier, turn)) {
            continue;
        }
        if (!earlier->event) {
            return true;
        }
        bc2cl_error_destroy(opencl_wait(earlier->event));
    }
    return false;
}

/* The link that leads to the turn, or the last link for NULL. */
static struct turn **link_to(const struct turn *turn)
{
    struct turn **link = &oldest;
    while (*link != turn) {
        link = &(*link)->next;
    }
    return link;
}

void turn_begin(struct turn *turn, const struct run *run, bool is_whole_pass)
{
    turn->is_listed = device_needs(&run->connection->device->info, WORKAROUND_ONE_GRID_AT_A_TIME);
    if (!turn->is_listed) {
        return;
    }
    const struct plan *plan = run->plan;
    const struct grid *grid = &plan->grid;
    const struct bc2cl_program *program =
        run->probe_program && run->kernel == run->probe_kernel ? run->probe_program : run->program;
    *turn = (struct turn){.source = program->key,
                          .is_listed = true,
                          .is_uniform = is_whole_pass &&
                                        span_length(grid->layers) == grid->groups[grid->cut]};
    for (int i = 0; i < 3; i++) {
        turn->local[i] = grid->local[i];
        turn->groups[i] = grid->groups[i];
        turn->is_uniform &= plan->command_groups[i] == grid->groups[i];
    }
    mutex_lock(&mutex);
    *link_to(NULL) = turn;
    while (must_wait(turn)) {
        condition_wait(&ended, &mutex);
    }
    mutex_unlock(&mutex);
}

void turn_end_with(struct turn *turn, event_handle event)
{
    if (!turn->is_listed) {
        return;
    }
    mutex_lock(&mutex);
    turn->event = event;
    condition_wake_all(&ended);
    mutex_unlock(&mutex);
}

void turn_end(struct turn *turn)
{
    if (!turn->is_listed) {
        return;
    }
    mutex_lock(&mutex);
    *link_to(turn) = turn->next;
    condition_wake_all(&ended);
    mutex_unlock(&mutex);
}
