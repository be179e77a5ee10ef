package java.lang;

import bc2cl.device.Host;
import bc2cl.device.RealText;
import java.util.Formattable;

/**
 * The common part of {@code String.format}: %s, %b, %c, %d, %x, %X, %f, %n and %%, with a width and
 * the flags {@code -0+,}. Everything else, and every misuse, is an exit.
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

    /** The symbols are those of {@link Host#symbols}. */
    static String format(int symbols, String format, Object[] arguments) {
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
            convert(text, arguments[next++], unit, flags, precision, symbols);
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
            int precision, int symbols) {
        boolean isReal = value instanceof Double || value instanceof Float;
        boolean isWhole = value instanceof Integer || value instanceof Long
                || value instanceof Short || value instanceof Byte;
        if (isWhole && kind != 's') {
            long number = whole(value);
            require(precision < 0 && (kind == 'd' || kind == 'x' || kind == 'X'));
            if (kind == 'd') {
                decimal(text, number < 0, number < 0 ? number : -number, 0, flags, symbols);
            } else {
                require((flags & (PLUS | GROUPS)) == 0);
                hexadecimal(text, number & mask(value), kind == 'x' ? 'a' : 'A');
            }
        } else if (isReal && kind == 'f') {
            double number = value instanceof Double ? (Double) value : (double) (Float) value;
            int decimals = precision < 0 ? 6 : precision;
            decimal(text, Double.doubleToRawLongBits(number) < 0,
                    -scaled(Math.abs(number), decimals), decimals, flags, symbols);
        } else {
            require((flags & ~LEFT) == 0 && precision < 0 && !(value instanceof Formattable)
                    && (kind == 's' || kind == 'b' && value instanceof Boolean
                            || kind == 'c' && value instanceof Character));
            String shown = value == null ? "null" : shown(value);
            require(shown != null);
            text.append(shown);
        }
    }

    /** The shortest text of a real number takes far more code than all of this class. */
    private static String shown(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return otherConversion();
        }
        return value.toString();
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

    private static void hexadecimal(StringBuilder text, long number, char ten) {
        for (int shift = 63 - Long.numberOfLeadingZeros(number | 1) & -4; shift >= 0; shift -= 4) {
            int digit = (int) (number >>> shift) & 15;
            text.append((char) (digit < 10 ? '0' + digit : ten + digit - 10));
        }
    }

    private static void pad(StringBuilder text, int start, int width, int flags) {
        boolean hasZeros = (flags & ZEROS) != 0;
        int at = (flags & LEFT) != 0 ? text.length()
                : hasZeros && text.charAt(start) < '0' ? start + 1 : start;
        while (text.length() - start < width) {
            text.insert(at, hasZeros ? '0' : ' ');
        }
    }

    private static void require(boolean holds) {
        if (!holds) {
            otherConversion();
        }
    }

    private static native String otherConversion();
}
