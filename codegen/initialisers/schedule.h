/* Decides when the static initialisers that a kernel can reach are run.
 *
 * The JVM runs one when a work-item first uses its class, and a device cannot stop for that. The
 * host may run it before the call instead wherever that cannot show:
 *
 *   - it keeps to its own class, so that neither the time nor whether it runs matters; or
 *   - every work-item reaches it, having touched nothing that it touches; or
 *   - it only reads final arrays of other classes, which the kernel does not write.
 *
 * Any other is a problem until the JVM has run it, unless the option initialises_early is set. */
#ifndef CODEGEN_INITIALISERS_SCHEDULE_H
#define CODEGEN_INITIALISERS_SCHEDULE_H

#include "codegen/objects/analysis.h"

/* Gives the classes that the host must initialise, in this order, before the next analysis. If
 * there are none, the heap is left wanting only fields that can be read now. */
class_vector schedule_initialisers(struct analysis *analysis);

#endif
