#include "codegen/emit/literals.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

static struct c_expression *with_sign(struct arena *arena, bool negative, enum c_type type,
                                      const char *magnitude)
{
    struct c_expression *atom = c_atom(arena, type, magnitude);
    return negative ? c_prefix(arena, type, "-", atom) : atom;
}

static struct c_expression *integer(struct arena *arena, bool is_long, int64_t number,
                                    enum literal_style style)
{
    enum c_type type = is_long ? C_LONG : C_INT;
    const char *suffix = is_long ? "L" : "";
    uint64_t pattern = is_long ? (uint64_t)number : (uint32_t)number;
    if (style == LITERAL_UNSIGNED || (style == LITERAL_MASK && number < -256)) {
        const char *text = text_format(arena, number < 0 ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s",
                                       pattern, is_long ? "UL" : "u");
        return c_atom(arena, is_long ? C_ULONG : C_UINT, text);
    }
    if (style == LITERAL_MASK && number > 9)
        return c_atom(arena, type, text_format(arena, "0x%" PRIx64 "%s", pattern, suffix));
    if (number == (is_long ? INT64_MIN : INT32_MIN))
        return c_atom(arena, type, is_long ? "LONG_MIN" : "INT_MIN");
    if (number == (is_long ? INT64_MAX : INT32_MAX))
        return c_atom(arena, type, is_long ? "LONG_MAX" : "INT_MAX");
    return with_sign(arena, number < 0, type, text_format(arena, "%lld%s", llabs(number), suffix));
}

/* The fewest digits that read back as the number, and the power of ten of the first. The decimal
 * point is dropped, since it is that of the host program's locale. */
static int shortest_digits(double magnitude, bool is_float, char *digits)
{
    char printed[48];
    for (int decimals = 0; decimals < DBL_DECIMAL_DIG; decimals++) {
        snprintf(printed, sizeof printed, "%.*e", decimals, magnitude);
        if ((is_float ? strtof(printed, NULL) : strtod(printed, NULL)) == magnitude)
            break;
    }
    const char *at = printed;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9')
            *digits++ = *at;
    }
    *digits = '\0';
    return (int)strtol(at + 1, NULL, 10);
}

static const char *decimal(struct arena *arena, double magnitude, bool is_float)
{
    static const char zeros[] = "0000000";
    const char *suffix = is_float ? "f" : "";
    char digits[DBL_DECIMAL_DIG + 1];
    int exponent = shortest_digits(magnitude, is_float, digits);
    int count = (int)strlen(digits);
    int whole = exponent + 1;
    if (exponent < -4 || exponent > 7) {
        return text_format(arena, "%c%s%se%d%s", digits[0], count > 1 ? "." : "", digits + 1,
                           exponent, suffix);
    }
    if (whole <= 0)
        return text_format(arena, "0.%.*s%s%s", -whole, zeros, digits, suffix);
    if (whole >= count)
        return text_format(arena, "%s%.*s.0%s", digits, whole - count, zeros, suffix);
    return text_format(arena, "%.*s.%s%s", whole, digits, digits + whole, suffix);
}

static struct c_expression *real(struct arena *arena, bool is_float, uint64_t bits)
{
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    double number = is_float ? narrow.number : wide.number;

    /* OpenCL's NAN has other bits than Java's. */
    if (isnan(number)) {
        return c_atom(arena, C_REAL,
                      is_float ? text_format(arena, "as_float(0x%" PRIx32 "u)", narrow.bits)
                               : text_format(arena, "as_double(0x%" PRIx64 "UL)", bits));
    }
    bool negative = signbit(number);
    if (isinf(number))
        return with_sign(arena, negative, C_REAL, is_float ? "INFINITY" : "(double)INFINITY");
    return with_sign(arena, negative, C_REAL,
                     decimal(arena, negative ? -number : number, is_float));
}

struct c_expression *literal_of(struct arena *arena, enum ir_type type, uint64_t bits,
                                enum literal_style style)
{
    if (type == IR_BOOL)
        return c_atom(arena, C_TRUTH, bits ? "true" : "false");
    if (ir_is_integer(type))
        return integer(arena, type == IR_LONG, (int64_t)bits, style);
    return real(arena, type == IR_FLOAT, bits);
}
