/* A pin must not last long, nor must a command on a GPU with a watchdog. Earlier launches tell how
 * long this one is likely to take, but its data may be other than theirs. The survey tells how long
 * it could take. Where that is too long, it runs a little at a time. */
#include "runtime/launch/job.h"

/* What a launch may take if its data is at its worst. */
#define LONGEST_SURPRISE (100.0 * MILLISECOND)

/* A step that data makes a thousand times as long as this is still bearable, and a shorter one
 * would be slowed by its overhead. A long pass has at least FEWEST_STEPS. */
#define SHORTEST_STEP (2.0 * MILLISECOND)
enum { FEWEST_STEPS = 32 };

double duration_of_pass(const struct job *job)
{
    return job->item_time * grid_items(&job->grid);
}

/* In instructions a nanosecond, for one compute unit, and on the low side. */
static double unit_speed(const struct job *job)
{
    enum { GPU_SPEED = 32, SCALAR_SPEED = 2 };
    if (job_device(job)->type != BC2CL_DEVICE_CPU) {
        return GPU_SPEED;
    }
    return (double)greatest(job->advice.build->relies_on.lanes, SCALAR_SPEED);
}

double duration_safe_items(const struct job *job)
{
    double work = job->survey->most_work + 1;
    if (work > LONGEST_SURPRISE) {
        return 0; /* one work-item alone, at an instruction a nanosecond */
    }
    return LONGEST_SURPRISE * unit_speed(job) * job_device(job)->compute_units / work;
}

double duration_cautious_items(const struct job *job, double item_time)
{
    double safe = duration_safe_items(job);
    if (item_time == 0) {
        return safe;
    }
    double step = item_time * grid_items(&job->grid) / FEWEST_STEPS;
    step = step < SHORTEST_STEP ? SHORTEST_STEP : step < LONGEST_PIN ? step : LONGEST_PIN;
    return step / item_time > safe ? step / item_time : safe;
}
