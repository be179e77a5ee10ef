/* Stands in for the translator and for the JVM, so that a test of the launcher can say exactly what
 * a survey finds, and see every pin and transfer.
 *
 * A script is the body of a kernel with two int arrays, `in` and `out`, and an int `n`. It may use
 * `pass`, `size[3]`, `first_group`, `scratch`, `i` (the linear id), FAULT(), FIXED (whether n is
 * the constant FIXED_N) and RELIED_ON, a mask of the facts that its variant relies on. It stores
 * through OUT(index), which sets the mark if the variant has marks. A script with
 * side exits takes one with EXIT(number). */
#ifndef TESTS_RUNTIME_SCRIPT_H
#define TESTS_RUNTIME_SCRIPT_H

#include "codegen/variant.h"
#include "runtime/launch/launcher.h"
#include "tests/runtime/fixture.h"

enum { IN, OUT, N, PARAMETERS };
enum { MEDDLED = 7 };

struct script {
    const char *body;
    /* Without one, `in` is read and `out` is read and written, anywhere. Fact k holds if n has bit
     * k. */
    void (*survey)(const struct launch_values *values, struct buffer_access *accesses);
    uint32_t fact_count;
    double most_work;
    enum address_space in_space;
    bool uses_group, can_fault;
    bool cannot_exit; /* as the survey finds, whatever its exits */
    struct side_exits exits;
    size_t array_bytes; /* of `scratch`, which is private if the variant's limit allows */

    struct launcher_options options;
    bool can_merge; /* if so, the body runs once for each of a thread's ITEMS */

    /* Filled in as it runs */
    struct translation translation;
    struct parameter parameters[PARAMETERS];
    struct launcher *launcher;
    _Atomic int variants, surveys;
};

/* The first fills in the translation, and needs no device. The second also makes the launcher. */
void script_describe(struct script *script);
void script_start(struct script *script);
void script_end(struct script *script);

/* A kernel instance. Its arrays fail the test if a pin is left, or would be a copy. */
struct instance {
    struct script *script;
    struct test_array {
        int32_t *elements;
        _Atomic int pins; /* in the last run */
        int pinned;
        enum pin_outlook outlook;
        bool unpinnable; /* a pin fails, whatever the outlook */
    } in, out;
    union launch_value values[PARAMETERS];
    struct launch_request request;
    /* As another thread might, each access to `out` by the launcher adds 1 to out[MEDDLED]. */
    bool is_meddled_with;
    int meddlings;
    int commands[LAUNCH_DOWNLOAD + 1][PARAMETERS]; /* in the last run, if observed */
};

/* Arrays of `count`, a range as long, and one pass. in[i] is i, and out[i] is -1. */
void instance_start(struct instance *instance, struct script *script, int64_t count, bool shared);
void instance_observe(struct instance *instance);
void instance_make_explicit(struct instance *instance);
void instance_get_out(struct instance *instance);
/* Fails the test on any other outcome. */
struct launch_result instance_run(struct instance *instance, enum launch_outcome outcome);
void instance_end(struct instance *instance);

/* Checks each of the first `count` elements of `out` against an expression in `i`. */
#define ASSERT_OUT(instance, count, expected)                                       \
    for (int64_t i = 0; i < (count); i++) {                                         \
        if ((instance)->out.elements[i] != (expected)) {                            \
            ck_abort_msg("out[%ld] is %d, not %ld", i, (instance)->out.elements[i], \
                         (int64_t)(expected));                                      \
        }                                                                           \
    }

#endif
