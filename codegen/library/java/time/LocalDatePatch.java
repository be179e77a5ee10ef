package java.time;

/** Reads a date such as 2024-02-29. */
final class LocalDatePatch {
    private LocalDatePatch() {}

    public static LocalDate parse(CharSequence sequence) {
        String text = IsoText.of(sequence);
        IsoText.require(text.length() == IsoText.DATE_LENGTH);
        return IsoText.date(text);
    }
}
