package java.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import bc2cl.device.Host;
import java.nio.charset.Charset;

/** Reads the text of HTML forms. A charset other than UTF-8 is an exit, as is a bad escape. */
public final class URLDecoder {
    private URLDecoder() {}

    public static String decode(String text, String charset) {
        return unescape(text, charset);
    }

    public static String decode(String text, Charset charset) {
        return unescape(text, charset);
    }

    /** As in the JDK, a text that needs no change is its own result. */
    private static String unescape(String text, Object charset) {
        require(text != null && charset != null && Host.encoding(charset) == Host.UTF_8);
        StringBuilder plain = new StringBuilder();
        byte[] bytes = new byte[text.length() / 3];
        boolean differs = false;
        for (int at = 0; at < text.length();) {
            char unit = text.charAt(at);
            differs |= unit == '%' || unit == '+';
            int count = 0;
            for (; at < text.length() && text.charAt(at) == '%'; at += 3) {
                require(at + 2 < text.length());
                bytes[count++] =
                        (byte) (digit(text.charAt(at + 1)) << 4 | digit(text.charAt(at + 2)));
            }
            if (count > 0) {
                plain.append(new String(bytes, 0, count, UTF_8));
            } else {
                plain.append(unit == '+' ? ' ' : unit);
                at++;
            }
        }
        return differs ? plain.toString() : text;
    }

    private static int digit(char unit) {
        int lower = unit | 0x20;
        require(unit >= '0' && unit <= '9' || lower >= 'a' && lower <= 'f');
        return unit <= '9' ? unit - '0' : lower - 'a' + 10;
    }

    private static void require(boolean holds) {
        if (!holds) {
            otherCharsetOrMalformedInput();
        }
    }

    private static native void otherCharsetOrMalformedInput();
}
