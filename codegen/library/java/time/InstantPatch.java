package java.time;

/** Reads an instant such as 2024-02-29T23:59:30Z, in which the seconds are not optional. */
final class InstantPatch {
    private static final int LEAST_LENGTH = 20;

    private InstantPatch() {}

    public static Instant parse(CharSequence sequence) {
        String text = IsoText.of(sequence);
        int last = text.length() - 1;
        IsoText.require(text.length() >= LEAST_LENGTH && text.charAt(last) == 'Z');
        return IsoText.dateTime(text, last).toInstant(ZoneOffset.UTC);
    }
}
