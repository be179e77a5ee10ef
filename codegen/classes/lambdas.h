/* The class that the JVM would make for a lambda or a method reference. */
#ifndef CODEGEN_CLASSES_LAMBDAS_H
#define CODEGEN_CLASSES_LAMBDAS_H

#include "codegen/classes/classes.h"

struct lambda {
    struct class *host; /* whose code makes it */
    const struct constant *site, *target;
    const char *instantiated; /* the method's descriptor, with generics filled in */
    const struct source_position *position;
};

/* Whether a call site of LambdaMetafactory has the arguments that it needs. */
bool lambda_site_is_valid(const struct constant *site);
/* Of a valid site: the descriptor of its method, with generics filled in. */
const char *lambda_site_descriptor(const struct constant *site);

/* Fills in an empty class for a valid site: a field for each captured value, and the methods whose
 * code lift/lambdas.c writes. */
void lambda_define(struct loader *loader, struct class *class, struct class *host,
                   const struct constant *site, const struct source_position *position);

#endif
