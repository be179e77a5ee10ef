/* Characters in UTF-8, in text that name_in_utf8() has given. */
#ifndef CLI_CHARACTERS_H
#define CLI_CHARACTERS_H

#include <stdbool.h>
#include <stdint.h>

struct character {
    uint32_t code; /* of a stray byte, its value */
    int length;
    bool is_stray; /* a byte that is no part of a character, as in an old file name */
};

struct character character_at(const char *at);

/* Whether a terminal may act on it, and not show it. */
bool character_is_control(struct character character);

#endif
