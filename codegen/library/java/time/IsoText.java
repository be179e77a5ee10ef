package java.time;

/**
 * Reads dates and times such as 2024-02-29T23:59:30.25 without the JDK's formatters. Any other text
 * is an exit, as is a year of more than four digits.
 */
final class IsoText {
    static final int DATE_LENGTH = 10;

    private IsoText() {}

    static String of(CharSequence sequence) {
        String text = sequence == null ? null : sequence.toString();
        require(text != null);
        return text;
    }

    /** The date with which the text starts. */
    static LocalDate date(String text) {
        require(text.length() >= DATE_LENGTH && text.charAt(4) == '-' && text.charAt(7) == '-');
        int year = number(text, 0, 4);
        int month = number(text, 5, 7);
        int day = number(text, 8, DATE_LENGTH);
        require(month >= 1 && month <= 12 && day >= 1
                && day <= LocalDate.of(year, month, 1).lengthOfMonth());
        return LocalDate.of(year, month, day);
    }

    static LocalTime time(String text, int from, int to) {
        int length = to - from;
        require((length == 5 || length == 8 || length >= 10 && length <= 18)
                && text.charAt(from + 2) == ':' && (length < 8 || text.charAt(from + 5) == ':')
                && (length < 10 || text.charAt(from + 8) == '.'));
        int hour = number(text, from, from + 2);
        int minute = number(text, from + 3, from + 5);
        int second = length < 8 ? 0 : number(text, from + 6, from + 8);
        int nanos = number(text, from + 9, to);
        for (int digits = Math.max(length - 9, 0); digits < 9; digits++) {
            nanos *= 10;
        }
        require(hour < 24 && minute < 60 && second < 60);
        return LocalTime.of(hour, minute, second, nanos);
    }

    static LocalDateTime dateTime(String text, int to) {
        require(to > DATE_LENGTH && text.charAt(DATE_LENGTH) == 'T');
        return LocalDateTime.of(date(text), time(text, DATE_LENGTH + 1, to));
    }

    private static int number(String text, int from, int to) {
        int number = 0;
        for (int at = from; at < to; at++) {
            char unit = text.charAt(at);
            require(unit >= '0' && unit <= '9');
            number = 10 * number + unit - '0';
        }
        return number;
    }

    static void require(boolean holds) {
        if (!holds) {
            otherFormOfDateOrTime();
        }
    }

    private static native void otherFormOfDateOrTime();
}
