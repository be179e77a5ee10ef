/* Messages on standard error, in the form that editors know: "place: error: text". */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include "support/text.h"

enum exit_status { STATUS_OK, STATUS_BAD_INPUT, STATUS_BAD_USAGE };

/* A NULL place means the program itself. */
void message_error(struct arena *arena, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);
void message_warning(struct arena *arena, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A line that belongs to the message before it. */
void message_detail(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* One line of text that may quote a class file, made fit for a terminal: in UTF-8, and with no
 * control character but the tab. */
const char *message_printable(struct arena *arena, const char *line);
/* Likewise for a listing, whose line breaks stay. */
const char *message_printable_lines(struct arena *arena, const char *lines);

#endif
