/* A string on the device. It can only be printed or become an exception's message, so it is a
 * pattern that the host fills in: pieces of text around up to two ints or one long, packed into one
 * operand. */
#ifndef CODEGEN_DIAGNOSTICS_MESSAGE_H
#define CODEGEN_DIAGNOSTICS_MESSAGE_H

enum { MESSAGE_OPERANDS = 2 };

struct message {
    const char *pieces[MESSAGE_OPERANDS + 1];
    char types[MESSAGE_OPERANDS]; /* descriptor letters, or 0; the first is in the low half */
};

/* Stands for the part of a message that only the JVM could have computed. */
#define MESSAGE_UNKNOWN "<computed on the device>"

#endif
