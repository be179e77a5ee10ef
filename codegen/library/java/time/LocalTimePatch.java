package java.time;

/** Reads a time such as 23:59 or 23:59:30.25. */
final class LocalTimePatch {
    private LocalTimePatch() {}

    public static LocalTime parse(CharSequence sequence) {
        String text = IsoText.of(sequence);
        return IsoText.time(text, 0, text.length());
    }
}
