/* A copy of part of a buffer, made on the device, from which a kernel's stores can be undone. */
#ifndef RUNTIME_MEMORY_BACKUP_H
#define RUNTIME_MEMORY_BACKUP_H

#include "runtime/memory/connection.h"

/* A zeroed one is empty. */
struct backup {
    buffer_handle buffer;
    struct span bytes; /* of the original, which it has room for */
};

struct backup backup_take(struct connection *connection, struct span bytes);
/* No command may be using it. */
void backup_return(const struct device *device, const struct backup *backup);

/* The first copies some of its bytes from the original, and the second copies all of them back.
 * Both use the main queue. */
void backup_save(struct connection *connection, const struct backup *backup, buffer_handle original,
                 struct span bytes);
void backup_restore(struct connection *connection, const struct backup *backup,
                    buffer_handle original);

#endif
