package java.lang;

/** The text of a finite number, such as -0.0125 or 1.25E+7, read so that it can be rounded. */
final class Numeral {
    /** As many as always fit a long. */
    private static final int MOST_DIGITS = 18;

    final boolean isNegative;

    /** The power of ten that the first significant digit stands for. It is 0 for a zero. */
    final int exponent;

    private final String text;

    /** The significant digits lie between these, perhaps with the point among them. */
    private final int first;

    private final int end;

    Numeral(String text) {
        this.text = text;
        isNegative = text.charAt(0) == '-';
        int significant = -1;
        int point = -1;
        int at = isNegative ? 1 : 0;
        for (; at < text.length() && text.charAt(at) != 'E'; at++) {
            char unit = text.charAt(at);
            Formats.require(unit <= '9');
            point = unit == '.' ? at : point;
            significant = significant < 0 && unit > '0' ? at : significant;
        }
        end = at;
        first = significant < 0 ? at : significant;
        int places = (point < 0 ? at : point) - first;
        int power = power(text, at + 1);
        // Each JDK has its own way to print a zero such as 0E+3.
        Formats.require(significant >= 0 || power <= 0);
        exponent = significant < 0 ? 0 : power + (places > 0 ? places - 1 : places);
    }

    private static int power(String text, int from) {
        Formats.require(text.length() - from < 8);
        int power = 0;
        for (int at = from; at < text.length(); at++) {
            power = text.charAt(at) < '0' ? 0 : 10 * power + text.charAt(at) - '0';
        }
        return from < text.length() && text.charAt(from) == '-' ? -power : power;
    }

    /** So many significant digits as a whole number, rounded half up. The count may be negative. */
    long rounded(int count) {
        Formats.require(count <= MOST_DIGITS);
        long digits = 0;
        int at = first;
        for (int taken = 0; taken <= count; taken++, at++) {
            if (at < end && text.charAt(at) == '.') {
                at++;
            }
            int digit = at < end ? text.charAt(at) - '0' : 0;
            digits = taken < count ? 10 * digits + digit : digits + digit / 5;
        }
        return digits;
    }
}
