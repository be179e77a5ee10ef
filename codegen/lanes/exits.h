/* What becomes of the other lanes when one throws or takes a side exit. The JVM runs only the
 * work-items that are marked, so after an exit all others must still finish. */
#ifndef CODEGEN_LANES_EXITS_H
#define CODEGEN_LANES_EXITS_H

#include "codegen/ir/build.h"

enum other_lanes {
    /* They end there, so a check costs no masks. That is right where the call fails anyway, or the
     * whole group moves to the JVM. */
    OTHERS_DROPPED,
    /* They end there too, and then all the lanes' work-items run again, one at a time. */
    OTHERS_RESTARTED,
    /* After an exit they go on under a mask. */
    OTHERS_GO_ON,
};

/* These two need a root that calls nothing. */
enum other_lanes exits_choose(const struct ir_program *program, bool runs_groups);
/* Makes the root report its own exception or exit. */
void exits_report(struct ir_program *program, const struct ir_memory *record,
                  enum other_lanes others);

/* Where the body for all lanes would report and unwind, has it call the body for one lane on each
 * work-item. Both take the three ids, and perhaps the number of work-items that are left. */
void exits_restart(struct ir_function *wide, struct ir_function *single, uint32_t lanes);

/* Takes the reports out of a body that is to be widened for exits_restart(). */
void exits_drop_reports(struct ir_function *body);

#endif
