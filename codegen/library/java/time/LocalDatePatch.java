package java.time;

/** Reads a date such as 2024-02-29 without the JDK's formatters. Any other text is an exit. */
final class LocalDatePatch {
    private LocalDatePatch() {}

    public static LocalDate parse(CharSequence sequence) {
        String text = sequence == null ? null : sequence.toString();
        require(text != null && text.length() == 10);
        int digits = 0;
        for (int i = 0; i < 10; i++) {
            char unit = text.charAt(i);
            boolean separates = i == 4 || i == 7;
            require(separates ? unit == '-' : unit >= '0' && unit <= '9');
            digits = separates ? digits : 10 * digits + unit - '0';
        }
        int year = digits / 10_000;
        int month = digits / 100 % 100;
        int day = digits % 100;
        require(month >= 1 && month <= 12 && day >= 1
                && day <= LocalDate.of(year, month, 1).lengthOfMonth());
        return LocalDate.of(year, month, day);
    }

    static void require(boolean holds) {
        if (!holds) {
            textThatIsNoPlainDate();
        }
    }

    private static native void textThatIsNoPlainDate();
}
