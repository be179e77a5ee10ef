package java.lang;

import bc2cl.device.Unicode;

/**
 * Changes the case of a string. The sharp s apart, it is an exit for the few letters and languages
 * that do not go char by char.
 */
final class Cases {
    private static final char SHARP_S = 0xdf;

    private Cases() {}

    static String change(String text, boolean isPlain, boolean toUpper) {
        char[] units = new char[text.length() * (toUpper ? 2 : 1)];
        int count = 0;
        boolean differs = false;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            int run = Unicode.run(unit);
            if (!isPlain || Unicode.SPECIAL_CASE[run] && unit != SHARP_S) {
                specialRulesOfCase();
            }
            int step = toUpper ? Unicode.TO_UPPER_CASE[run] : Unicode.TO_LOWER_CASE[run];
            if (toUpper && unit == SHARP_S) {
                units[count++] = 'S';
                step = 'S' - SHARP_S;
            }
            units[count++] = (char) (unit + step);
            differs |= step != 0;
        }
        return differs ? String.valueOf(units, 0, count) : text;
    }

    private static native void specialRulesOfCase();
}
