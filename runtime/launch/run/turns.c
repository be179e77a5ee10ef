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

static bool is_needed(const struct run *run)
{
    return device_needs(&run->connection->device->info, WORKAROUND_ONE_GRID_AT_A_TIME);
}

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

static bool must_wait(const struct turn *turn)
{
    const struct turn *earlier = oldest;
    while (earlier != turn && !conflict(earlier, turn)) {
        earlier = earlier->next;
    }
    return earlier != turn;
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

void turn_begin(struct run *run, bool is_whole_pass)
{
    if (!is_needed(run)) {
        return;
    }
    const struct plan *plan = run->plan;
    const struct grid *grid = &plan->grid;
    const struct bc2cl_program *program =
        run->probe_program && run->kernel == run->probe_kernel ? run->probe_program : run->program;
    struct turn *turn = &run->turn;
    *turn = (struct turn){.source = program->key,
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

void turn_end(struct run *run)
{
    if (!is_needed(run)) {
        return;
    }
    mutex_lock(&mutex);
    *link_to(&run->turn) = run->turn.next;
    condition_wake_all(&ended);
    mutex_unlock(&mutex);
}
