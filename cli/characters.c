/* Decodes UTF-8 (RFC 3629). Surrogates are not looked for, since name_in_utf8() leaves none. */
#include "cli/characters.h"

struct character character_at(const char *at)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)*at;
    struct character byte = {first, 1, .is_stray = first >= 0x80};
    if (first < 0xc0 || first >= 0xf8)
        return byte;
    int length = 2 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return byte;
        code = code << 6 | (at[i] & 0x3f);
    }
    if (code < least_code[length] || code > 0x10ffff)
        return byte;
    return (struct character){code, length, .is_stray = false};
}

bool character_is_control(struct character character)
{
    return character.code < ' ' || (character.code >= 0x7f && character.code < 0xa0);
}
