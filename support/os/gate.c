#include "support/os/gate.h"

void gate_init(struct gate *gate)
{
    *gate = (struct gate){MUTEX_INITIALIZER, MUTEX_INITIALIZER, CONDITION_INITIALIZER, {0, 0}};
}

/* The caller holds the turnstile, which this gives up. */
static bool pass(struct gate *gate, int side, bool waits)
{
    mutex_lock(&gate->mutex);
    while (waits && gate->inside[!side] > 0) {
        condition_wait(&gate->emptied, &gate->mutex);
    }
    bool enters = gate->inside[!side] == 0;
    gate->inside[side] += enters;
    mutex_unlock(&gate->mutex);
    mutex_unlock(&gate->turnstile);
    return enters;
}

void gate_enter(struct gate *gate, int side)
{
    mutex_lock(&gate->turnstile);
    pass(gate, side, true);
}

bool gate_try_enter(struct gate *gate, int side)
{
    return mutex_try_lock(&gate->turnstile) && pass(gate, side, false);
}

void gate_leave(struct gate *gate, int side)
{
    mutex_lock(&gate->mutex);
    if (--gate->inside[side] == 0) {
        condition_wake_all(&gate->emptied);
    }
    mutex_unlock(&gate->mutex);
}

int gate_count(struct gate *gate, int side)
{
    mutex_lock(&gate->mutex);
    int count = gate->inside[side];
    mutex_unlock(&gate->mutex);
    return count;
}
