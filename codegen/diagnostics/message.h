/* A string that the kernel only prints or makes an exception's message. It is a pattern that the
 * host fills in: pieces of text around up to two ints or one long, packed into one operand. */
#ifndef CODEGEN_DIAGNOSTICS_MESSAGE_H
#define CODEGEN_DIAGNOSTICS_MESSAGE_H

enum { MESSAGE_OPERANDS = 2 };

struct message {
    const char *pieces[MESSAGE_OPERANDS + 1];
    char types[MESSAGE_OPERANDS]; /* descriptor letters, or 0; the first is in the low half */
    const struct field *literal;  /* in which the host has it as an object, if it is a literal */
};

/* What IR_TEXT_PART gives. Null has the number 0, and what is no pattern MESSAGE_NO_PATTERN. */
enum text_part {
    TEXT_NUMBER, /* of an exception's message */
    TEXT_OPERAND,
    TEXT_PRINTED, /* the number, of any argument of printf */
};

enum { MESSAGE_NO_PATTERN = 0x7fffffff };

#endif
