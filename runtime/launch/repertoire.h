/* The variants of one translation that have been built for one device, and the choice among them.
 * Thread-safe. */
#ifndef RUNTIME_LAUNCH_REPERTOIRE_H
#define RUNTIME_LAUNCH_REPERTOIRE_H

#include <stdatomic.h>

#include "codegen/variant.h"
#include "runtime/launch/recipe.h"
#include "runtime/opencl/program.h"

enum { MOST_BUILDS = 8, REMEMBERED_FORMS = 16 };

/* What is true of a launch, as far as a variant may depend on it. */
struct conditions {
    const bool *facts;
    const bool *marked; /* for each parameter: whether the kernel must mark what it stores; or NULL
                           for all */
    bool padded[3];
    uint32_t lanes;         /* that are worth having, or 0 if threads are not to run boxes */
    uint32_t group_size[3]; /* with lanes, as in variant_options */
    bool windowed;          /* the arrays may be too large to be on the device whole */
    bool constant_memory;   /* the constant buffers fit there */
    bool spills_local_memory;
    size_t private_limit; /* in bytes, for each work-item */
};

/* A variant and its program. Lasts as long as the repertoire. */
struct build {
    uint32_t number; /* below MOST_BUILDS, unless it is the tuner's */
    struct conditions relies_on;
    struct variant *variant;
    struct bc2cl_program *program;
    size_t max_group_size;
    cl_ulong local_memory_size; /* that the kernel declares itself */
    int64_t generate_time, build_time;

    _Atomic int64_t regret; /* time spent in launches that allowed a better variant */
    /* Ways of launching it that have been seen, and that the driver has therefore compiled. */
    _Atomic uint64_t forms[REMEMBERED_FORMS];
    _Atomic uint32_t form_count;
};

struct repertoire {
    const struct translation *translation;
    struct device *device;
    enum check_level checks;
    size_t least_private_limit; /* that any launch has */
    uint32_t lanes;             /* that suit a large launch; 0 if no variant has lanes */
    uint32_t maths_lanes;
    bool forces_lanes;
    struct mutex building;
    struct build *builds[MOST_BUILDS];
    _Atomic uint32_t count; /* raised once the build is in place, so choosing takes no lock */
};

struct choice {
    struct build *build;
    bool is_new;
    bool is_ideal; /* it makes use of all the conditions */
};

void repertoire_init(struct repertoire *repertoire, const struct translation *translation,
                     struct device *device, enum check_level checks, size_t least_private_limit);
/* Before any build: lets variants have lanes, if the translation and the device allow. `forced` is
 * their number at every launch, or 0. */
void repertoire_use_lanes(struct repertoire *repertoire, uint32_t forced);
void repertoire_release(struct repertoire *repertoire);

/* Whether a launch could need marks for the parameter. */
bool repertoire_can_mark(const struct repertoire *repertoire, uint32_t parameter);

/* Finds or builds a variant that is valid under the conditions. */
struct bc2cl_error *repertoire_choose(struct repertoire *repertoire,
                                      const struct conditions *conditions, struct choice *choice);

/* Tells how long the launch took that the choice was for. */
void repertoire_charge(const struct choice *choice, int64_t time);

/* A build that the caller owns, and numbers. Of `tuning` only the options that never change a
 * result count. */
struct bc2cl_error *build_create(const struct repertoire *repertoire,
                                 const struct conditions *conditions,
                                 const struct variant_options *tuning, struct build **result);
void build_destroy(struct build *build);

/* A kernel object of the build's, for one thread at a time. */
struct bc2cl_error *build_create_kernel(const struct build *build, cl_kernel *kernel);

#endif
