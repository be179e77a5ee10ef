/* What the suites of the planner share: made-up devices, and inputs that a test may change before
 * it plans. No OpenCL driver is loaded. */
#ifndef TESTS_RUNTIME_PLANNING_H
#define TESTS_RUNTIME_PLANNING_H

#include "runtime/launch/plan/planner.h"
#include "runtime/memory/resident_buffer.h"
#include "tests/runtime/script.h"

/* Counts of ints: packed, staged, and staged with overlap. */
enum { SMALL = 1024, MEDIUM = 1 << 18, LARGE = 1 << 24 };

extern const struct device discrete_gpu;
extern const struct device shared_cpu;
extern struct script script;
extern struct device device;
extern struct launcher_options options;
extern struct launch_history history;
extern uint32_t lanes;
extern union launch_value values[PARAMETERS];
extern struct launch_request request;
extern enum pin_outlook outlook;
extern bool driver_copies, device_is_blocked, offers_probe;
extern struct launch_survey survey;
extern struct array_plan arrays[PARAMETERS];
extern struct conditions conditions;
extern struct variant *variant;
extern struct plan plan;
extern int probes;
extern const struct script map;
extern const struct script sparse;

/* Arrays of `count`, a range as long, and one pass. */
void start(const struct device *on, struct script with, int32_t count);
struct bc2cl_error *try_to_plan(void);
void make_plan(void);
/* Learns that the last plan ran and took this long, and plans again. */
void plan_after(int64_t time, enum direct_pins pins);
void make_resident(int parameter);
void tear_down(void);
/* out[i] = in[i] */
void survey_map(const struct launch_values *launch, struct buffer_access *accesses);
/* out[i] = out[i - 1] */
void survey_neighbour(const struct launch_values *launch, struct buffer_access *accesses);
/* out[i] = in[anything] */
void survey_gather(const struct launch_values *launch, struct buffer_access *accesses);

#define ASSERT_SPAN(span, first, last)         \
    do {                                       \
        ck_assert_int_eq((span).begin, first); \
        ck_assert_int_eq((span).end, last);    \
    } while (0)

#endif
