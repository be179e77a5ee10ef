package java.lang;

import bc2cl.device.Host;
import java.util.Locale;

/**
 * The methods of these names in String, for a literal format that needs the shortest text of a
 * double or a float. That takes far more code than all of {@link Formats}, which therefore reaches
 * it only through an object of this class.
 */
final class RealFormats {
    RealFormats() {}

    static String formatted(String format, Object[] arguments) {
        return format(format, arguments);
    }

    static String format(String format, Object[] arguments) {
        return Formats.format(Host.defaultSymbols(), format, arguments, new RealFormats());
    }

    static String format(Locale locale, String format, Object[] arguments) {
        return Formats.format(locale == null ? 0 : Host.symbols(locale), format, arguments,
                new RealFormats());
    }

    String shortest(Object real) {
        return real instanceof Double ? ((Double) real).toString() : ((Float) real).toString();
    }
}
