package java.net;

import java.nio.charset.Charset;

/**
 * Writes the text of HTML forms without the JDK's encoders. A character that the charset lacks, or
 * half a surrogate pair, is an exit, since the JDKs differ there.
 */
public final class URLEncoder {
    private URLEncoder() {}

    public static String encode(String text, String charset) {
        return text == null || charset == null ? nullOrUnmappableText()
                : escape(text, text.getBytes(charset));
    }

    public static String encode(String text, Charset charset) {
        return text == null || charset == null ? nullOrUnmappableText()
                : escape(text, text.getBytes(charset));
    }

    /** As in the JDK, a text that needs no change is its own result. */
    private static String escape(String text, byte[] bytes) {
        StringBuilder escaped = new StringBuilder();
        boolean differs = false;
        int replaced = 0;
        for (int i = 0; i < text.length(); i++) {
            replaced -= text.charAt(i) == '?' ? 1 : 0;
        }
        for (byte unit : bytes) {
            boolean isPlain = isPlain(unit);
            escaped.append(isPlain ? (char) unit : unit == ' ' ? '+' : '%');
            if (!isPlain && unit != ' ') {
                escaped.append(digit(unit >> 4 & 15)).append(digit(unit & 15));
            }
            differs |= !isPlain;
            replaced += unit == '?' ? 1 : 0;
        }
        return replaced > 0 ? nullOrUnmappableText() : differs ? escaped.toString() : text;
    }

    private static boolean isPlain(byte unit) {
        return unit >= 'a' && unit <= 'z' || unit >= 'A' && unit <= 'Z'
                || unit >= '0' && unit <= '9' || unit == '*' || unit == '-' || unit == '.'
                || unit == '_';
    }

    private static char digit(int value) {
        return (char) (value < 10 ? '0' + value : 'A' + value - 10);
    }

    private static native String nullOrUnmappableText();
}
