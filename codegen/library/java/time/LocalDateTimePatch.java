package java.time;

/** Reads a date and a time such as 2024-02-29T23:59. */
final class LocalDateTimePatch {
    private LocalDateTimePatch() {}

    public static LocalDateTime parse(CharSequence sequence) {
        String text = IsoText.of(sequence);
        return IsoText.dateTime(text, text.length());
    }
}
