/* A copy's size is a power of two, so that arrays of changing length need few builds. */
#include "runtime/variants/bins.h"

#include "runtime/numbers.h"

/* A group's copies are in local memory, and a thread's on its stack. */
#define MOST_GROUP_BYTES (16 * KIB)
#define MOST_THREAD_BYTES (128 * KIB)
enum { FEWEST_BINS = 64 };

struct private_bins bins_choose(const struct translation *translation, const int64_t *numbers,
                                bool has_lanes)
{
    struct private_bins bins = {0};
    int64_t room = has_lanes ? MOST_THREAD_BYTES : MOST_GROUP_BYTES;
    for (uint32_t i = 0; i < translation->parameter_count && bins.count < MOST_BINNED; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        if (!parameter_is_accumulator(parameter) || numbers[i] <= 0) {
            continue;
        }
        int64_t capacity = power_of_two_at_least(greatest(numbers[i], FEWEST_BINS));
        int64_t bytes = capacity * (int64_t)parameter_type_size(parameter->type);
        if (bytes <= room) {
            room -= bytes;
            bins.of[bins.count].parameter = i;
            bins.of[bins.count++].capacity = (uint32_t)capacity;
        }
    }
    return bins;
}

int64_t bins_total(const struct private_bins *bins)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < bins->count; i++) {
        total += bins->of[i].capacity;
    }
    return total;
}
