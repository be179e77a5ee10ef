package bc2cl.internal.fields;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** What the device library's class {@code Host} asks of the JVM. That class describes each. */
final class HostAnswers {
    /** A class of its own, so that only a kernel that formats doubles loads the formatter. */
    static final class Doubles {
        /** The JDK's two ways to print a double differ in the first digit of 2e23. */
        static final boolean FORMATS_DIGITS_OF_TO_STRING =
                String.format(Locale.ROOT, "%.16e", 2e23).charAt(0)
                == Double.toString(2e23).charAt(0);

        private Doubles() {}
    }

    private static final List<Object> CHARSETS = Arrays.asList(StandardCharsets.US_ASCII,
            StandardCharsets.ISO_8859_1, StandardCharsets.UTF_8);
    private static final List<String> CHARSET_NAMES =
            Arrays.asList("us-ascii", "iso-8859-1", "utf-8");
    private static final List<String> DIGESTS = Arrays.asList("MD5", "SHA-1", "SHA-256");
    private static final Map<Locale, Integer> SYMBOLS = new ConcurrentHashMap<>();

    /** Each class has one array, so that a shape finds the same object at each call. */
    private static final ClassValue<Object[]> CONSTANTS = new ClassValue<Object[]>() {
        @Override
        protected Object[] computeValue(Class<?> type) {
            return type.getEnumConstants();
        }
    };

    private HostAnswers() {}

    static Object[] enumConstants(Object type) {
        return CONSTANTS.get((Class<?>) type);
    }

    static int encoding(Object charset) {
        return 1 + (charset instanceof String
                ? CHARSET_NAMES.indexOf(((String) charset).toLowerCase(Locale.ROOT))
                : CHARSETS.indexOf(charset));
    }

    static int digest(Object algorithm) {
        int index = DIGESTS.indexOf(((String) algorithm).toUpperCase(Locale.ROOT));
        try {
            return index >= 0 && MessageDigest.getInstance((String) algorithm).getProvider()
                    .getClass().getName().equals("sun.security.provider.Sun") ? index + 1 : 0;
        } catch (NoSuchAlgorithmException removed) {
            return 0;
        }
    }

    static int hasPlainCase(Object locale) {
        String language = ((Locale) locale).getLanguage();
        return language.equals("az") || language.equals("lt") || language.equals("tr") ? 0 : 1;
    }

    static int symbols(Object key) {
        return SYMBOLS.computeIfAbsent((Locale) key, locale -> {
            DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
            char comma = symbols.getGroupingSeparator();
            boolean groupsByThree = String.format(locale, "%,d %,d", 1234, 1234567890)
                    .equals("1,234 1,234,567,890".replace(',', comma));
            return symbols.getZeroDigit() != '0' || !String.format(locale, "%d", -1).equals("-1")
                    ? 0 : symbols.getDecimalSeparator() | (groupsByThree ? comma << 16 : 0);
        });
    }

    /** Null if the expression is malformed. */
    static Pattern pattern(String expression) {
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException malformed) {
            return null;
        }
    }
}
