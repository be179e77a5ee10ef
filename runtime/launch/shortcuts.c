/* Two ways round a copy, each for a launch that is known beforehand to be short.
 *
 * Large arrays may move directly between the host's heap and the device. They stay pinned until the
 * launch ends or, if its data could make it long, for each transfer. Small ones need not move at
 * all if the parcel is lent, but then the kernel reads them across the bus, which only pays if it
 * does so seldom. */
#include "runtime/launch/job.h"
#include "runtime/memory/page_locks.h"

/* Staging takes about twice as long as moving directly. */
#define LONGEST_STAGED_LAUNCH (2 * LONGEST_PIN)
/* One or two long pins may be bad luck, such as a build that held up the driver. */
enum { MOST_LONG_PINS = 3, LAUNCHES_AFTER_LONG_PINS = 32 };

#define LONGEST_LENDING_LAUNCH (100 * MICROSECOND)
#define LEAST_CREDIT (10 * MICROSECOND)
#define MOST_CREDIT (20 * MILLISECOND)
enum { LENDING_ALLOWANCE = 32 };

static double work_of(const struct job *job)
{
    return grid_items(&job->grid) * job->request->passes;
}

static bool will_end_within(const struct job *job, int64_t limit)
{
    const struct shortcuts *known = &job->shortcuts;
    return known->last_work > 0 && known->last_time <= limit &&
           (double)known->last_time * work_of(job) <= (double)limit * known->last_work;
}

/* ---- Moving directly ---- */

/* The whole array is registered. Other devices may be moving the rest of it. */
static bool is_worth_registering(const struct job *job, const struct cargo *cargo)
{
    return 2 * span_length(cargo->touched) >= cargo->array.size ||
           !span_is_empty(job->request->range.part);
}

static bool may_stay_pinned(const struct job *job)
{
    const struct host_memory *host = job->station->host;
    bool may = job->shortcuts.launches_to_wait == 0 && duration_safe_items(job) >= work_of(job);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        may = may && host->can_pin(host->context, cargo->array.handle) == PIN_NOW;
    }
    return may;
}

void shortcuts_pin(struct job *job)
{
    struct station *station = job->station;
    /* A driver may make any command wait for another thread's kernel. */
    if (!job->keeps_page_locks || job->shares_memory ||
        gate_count(&station->device->gate, SIDE_UNBOUNDED) > 0 ||
        !will_end_within(job, LONGEST_STAGED_LAUNCH)) {
        return;
    }
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (!job->request->values[i].array.is_off_heap && is_worth_registering(job, cargo)) {
            cargo->array.is_registered = registry_offer(station, cargo->array);
            job->is_registered |= cargo->array.is_registered;
        }
    }
    job->is_direct = job->is_registered && may_stay_pinned(job) &&
                     gate_try_enter(&station->device->gate, SIDE_PINNING);
    if (!job->is_direct) {
        return;
    }
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (cargo->array.is_registered) {
            cargo->array.elements = registry_pin(station, cargo->array);
            cargo->array.is_registered = cargo->array.elements != NULL;
        }
    }
}

void shortcuts_unpin(struct job *job)
{
    struct station *station = job->station;
    if (job->is_direct) {
        station_finish(station);
        CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
            if (cargo->array.elements) {
                registry_unpin(station, cargo->array);
            }
        }
        gate_leave(&station->device->gate, SIDE_PINNING);
    }
}

/* ---- Lending the parcel ---- */

/* It is lent once, so the host must not need to look at it between commands. */
static bool can_lend(const struct job *job)
{
    bool has_packed = false;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        enum route route = job->cargo[i].route;
        if (route == ROUTE_STAGED || route == ROUTE_HOSTED) {
            return false;
        }
        has_packed |= route == ROUTE_PACKED;
    }
    return has_packed && job->request->passes == 1 && !job->is_paced;
}

bool shortcuts_lends(const struct job *job)
{
    bool may_pay = job->allows_zero_copy && job->advice.trial == 0 &&
                   job->shortcuts.credit >= LEAST_CREDIT && (job->is_repeat || !job->may_overrun) &&
                   will_end_within(job, LONGEST_LENDING_LAUNCH);
    return (job->shares_memory || may_pay) && can_lend(job);
}

/* Lending goes on while it has credit. It is credited with the time that it saves, and charged what
 * it loses. Each launch that does not lend adds a small allowance, so lending is tried again now
 * and then, and can never cost more than that. */
static void settle_lending(struct shortcuts *known, bool was_lent, int64_t time)
{
    if (was_lent) {
        known->credit += known->usual_time - time;
    } else if (time <= LONGEST_LENDING_LAUNCH) {
        int64_t usual = known->usual_time;
        known->usual_time = usual > 0 ? least(time, usual + usual / 16) : time;
        known->credit += known->usual_time / LENDING_ALLOWANCE;
    }
    known->credit = least(known->credit, MOST_CREDIT);
}

void shortcuts_review(struct job *job, int64_t time)
{
    struct shortcuts *known = &job->shortcuts;
    bool is_complete = job->timing.passes == job->request->passes && job_is_well(job);
    known->last_work = is_complete ? work_of(job) : 0;
    known->last_time = time - job->station->registering_time; /* that is only done once */
    if (job->is_direct) {
        known->long_pins = known->last_time > LONGEST_PIN ? known->long_pins + 1 : 0;
        known->launches_to_wait = known->long_pins >= MOST_LONG_PINS ? LAUNCHES_AFTER_LONG_PINS : 0;
    } else if (known->launches_to_wait > 0) {
        known->launches_to_wait--;
    }
    if (is_complete && job->allows_zero_copy) {
        settle_lending(known, job->station->parcel->is_lent, time);
    }
}
