package java.lang;

import bc2cl.device.Host;
import bc2cl.device.RealText;
import java.math.BigDecimal;
import java.util.Formattable;

/**
 * The common part of {@code String.format}: %s, %b, %c, %d, %o, %x, %X, %e, %E, %f, %n and %%, with
 * a width, a precision and the flags {@code -0+,}. Everything else, and every misuse, is an exit.
 */
@RealText
final class Formats {
    private static final int LEFT = 1;
    private static final int ZEROS = 2;
    private static final int PLUS = 4;
    private static final int GROUPS = 8;

    /** Below this, a double has a fraction that is fine enough to round as its text would. */
    private static final double MOST_SCALED = 1e13;
    private static final int MOST_DECIMALS = 12;

    private Formats() {}

    static String format(int symbols, String format, Object[] arguments) {
        return format(symbols, format, arguments, null);
    }

    /**
     * The symbols are those of {@link Host#symbols}. Without {@code reals}, a conversion that needs
     * the shortest text of a double or a float is an exit, and its code is not translated.
     */
    static String format(int symbols, String format, Object[] arguments, RealFormats reals) {
        require(symbols != 0 && format != null && arguments != null);
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (int at = 0; at < format.length(); at++) {
            char unit = format.charAt(at);
            if (unit != '%') {
                text.append(unit);
                continue;
            }
            int first = at + 1;
            int flags = 0;
            int width = 0;
            int precision = -1;
            do {
                require(++at < format.length());
                unit = format.charAt(at);
                int flag = width > 0 || precision >= 0 ? 0 : flag(unit);
                if (flag != 0) {
                    require((flags & flag) == 0);
                    flags |= flag;
                } else if (unit == '.') {
                    require(precision < 0 && at + 1 < format.length()
                            && isDigit(format.charAt(at + 1)));
                    precision = 0;
                } else if (!isDigit(unit)) {
                    break;
                } else if (precision < 0) {
                    width = 10 * width + unit - '0';
                } else {
                    precision = 10 * precision + unit - '0';
                }
            } while (at - first < 8);
            if (unit == '%' || unit == 'n') {
                require(at == first && Host.lineSeparator().equals("\n"));
                text.append(unit == 'n' ? '\n' : '%');
                continue;
            }
            int padding = flags & (LEFT | ZEROS);
            require(next < arguments.length && padding != (LEFT | ZEROS)
                    && (padding == 0 || width > 0));
            int start = text.length();
            convert(text, arguments[next++], unit, flags, precision, symbols, reals);
            pad(text, start, width, flags);
        }
        return text.toString();
    }

    private static int flag(char unit) {
        return unit == '-' ? LEFT : unit == '0' ? ZEROS : unit == '+' ? PLUS
                : unit == ',' ? GROUPS : 0;
    }

    private static boolean isDigit(char unit) {
        return unit >= '0' && unit <= '9';
    }

    private static void convert(StringBuilder text, Object value, char kind, int flags,
            int precision, int symbols, RealFormats reals) {
        boolean isReal = value instanceof Double || value instanceof Float;
        boolean isWhole = value instanceof Integer || value instanceof Long
                || value instanceof Short || value instanceof Byte;
        int decimals = precision < 0 ? 6 : precision;
        if (isWhole && kind != 's') {
            long number = whole(value);
            require(precision < 0);
            if (kind == 'd') {
                decimal(text, number < 0, number < 0 ? number : -number, 0, flags, symbols);
            } else if (kind == 'c') {
                require((flags & ~LEFT) == 0 && !(value instanceof Long));
                text.appendCodePoint((int) number);
            } else {
                require((flags & (PLUS | GROUPS)) == 0
                        && (kind == 'o' || kind == 'x' || kind == 'X'));
                unsigned(text, number & mask(value), kind == 'o' ? 3 : 4, kind == 'x' ? 'a' : 'A');
            }
        } else if (isReal && kind == 'f') {
            double number = real(value);
            decimal(text, Double.doubleToRawLongBits(number) < 0,
                    -scaled(Math.abs(number), decimals), decimals, flags, symbols);
        } else if (isReal && reals != null && (kind == 'e' || kind == 'E')) {
            require((flags & GROUPS) == 0 && Host.formatsDigitsOfToString());
            scientific(text, reals.shortest(real(value)), decimals, flags, symbols, kind);
        } else if (value instanceof BigDecimal && kind == 'f') {
            require(value.getClass() == BigDecimal.class);
            Numeral numeral = new Numeral(value.toString());
            decimal(text, numeral.isNegative, -numeral.rounded(numeral.exponent + 1 + decimals),
                    decimals, flags, symbols);
        } else {
            require((flags & ~LEFT) == 0 && !(value instanceof Formattable)
                    && (kind == 's' || kind == 'b' && value instanceof Boolean
                            || kind == 'c' && value instanceof Character && precision < 0));
            String shown = value == null ? "null" : shown(value, reals);
            require(shown != null);
            for (int i = 0; i < shown.length() && i != precision; i++) {
                text.append(shown.charAt(i));
            }
        }
    }

    private static String shown(Object value, RealFormats reals) {
        if (value instanceof Double || value instanceof Float) {
            return reals == null ? otherConversion() : reals.shortest(value);
        }
        return value.toString();
    }

    private static double real(Object value) {
        return value instanceof Double ? (Double) value : (double) (Float) value;
    }

    private static long whole(Object value) {
        return value instanceof Long ? (Long) value : value instanceof Integer ? (Integer) value
                : value instanceof Short ? (Short) value : (Byte) value;
    }

    private static long mask(Object value) {
        return value instanceof Long ? -1 : value instanceof Integer ? 0xffffffffL
                : value instanceof Short ? 0xffff : 0xff;
    }

    /**
     * The JDK rounds the shortest text of the number, half up. That text is a tie just if the
     * number is the double nearest to the tie, which the division gives.
     */
    private static long scaled(double number, int decimals) {
        require(decimals <= MOST_DECIMALS);
        double scale = 1;
        for (int i = 0; i < decimals; i++) {
            scale *= 10;
        }
        require(number * scale < MOST_SCALED);
        long below = (long) (number * scale);
        return number >= (2 * below + 1) / (2 * scale) ? below + 1 : below;
    }

    /** The digits come from a negative number, since the least long has no positive twin. */
    private static void decimal(StringBuilder text, boolean isNegative, long negated, int decimals,
            int flags, int symbols) {
        require((flags & GROUPS) == 0 || symbols >>> 16 != 0);
        if (isNegative || (flags & PLUS) != 0) {
            text.append(isNegative ? '-' : '+');
        }
        int start = text.length();
        long rest = negated;
        for (int place = -decimals; rest != 0 || place <= 0; place++, rest /= 10) {
            if (place == 0 ? decimals > 0 : place > 0 && place % 3 == 0 && (flags & GROUPS) != 0) {
                text.append((char) (place == 0 ? symbols : symbols >>> 16));
            }
            text.append((char) ('0' - rest % 10));
        }
        text.reverseFrom(start);
    }

    private static void scientific(StringBuilder text, String shortest, int decimals, int flags,
            int symbols, char letter) {
        Numeral numeral = new Numeral(shortest);
        long digits = numeral.rounded(decimals + 1);
        long ten = 10;
        for (int i = 0; i < decimals; i++) {
            ten *= 10;
        }
        decimal(text, numeral.isNegative, digits == ten ? digits / -10 : -digits, decimals, flags,
                symbols);
        int exponent = numeral.exponent + (digits == ten ? 1 : 0);
        text.append(letter).append(exponent < 0 ? '-' : '+');
        if (Math.abs(exponent) < 10) {
            text.append('0');
        }
        text.append(Math.abs(exponent));
    }

    private static void unsigned(StringBuilder text, long number, int bitsPerDigit, char ten) {
        int start = text.length();
        long rest = number;
        do {
            int digit = (int) rest & (1 << bitsPerDigit) - 1;
            text.append((char) (digit < 10 ? '0' + digit : ten + digit - 10));
            rest >>>= bitsPerDigit;
        } while (rest != 0);
        text.reverseFrom(start);
    }

    private static void pad(StringBuilder text, int start, int width, int flags) {
        boolean hasZeros = (flags & ZEROS) != 0;
        int at = (flags & LEFT) != 0 ? text.length()
                : hasZeros && text.charAt(start) < '0' ? start + 1 : start;
        while (text.length() - start < width) {
            text.insert(at, hasZeros ? '0' : ' ');
        }
    }

    static void require(boolean holds) {
        if (!holds) {
            otherConversion();
        }
    }

    private static native String otherConversion();
}
