package bc2cl.internal.fields;

import java.nio.Buffer;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** The fields that the translator asks for and no class of the JVM declares. */
public final class ComputedFields {
    private ComputedFields() {}

    /** Null for an ordinary field. */
    public static HostField find(Class<?> owner, String name, String descriptor) {
        if (Buffer.class.isAssignableFrom(owner)) {
            return BufferKind.libraryField(owner, name, descriptor);
        }
        if (owner == String.class && name.startsWith("\"")) {
            return constant(owner, name, descriptor, String.class, name.substring(1).intern());
        }
        if (owner == String.class && name.startsWith("/")) {
            return constant(owner, name, descriptor, Pattern.class,
                    HostAnswers.pattern(name.substring(1)));
        }
        if (name.equals(".class")) {
            return constant(owner, name, descriptor, Class.class, owner);
        }
        if (name.equals(".name")) {
            return constant(owner, name, descriptor, String.class, owner.getName());
        }
        if (name.equals(".simple name")) {
            return constant(owner, name, descriptor, String.class, owner.getSimpleName());
        }
        if (name.endsWith("()") && owner.getClassLoader() == null) {
            return answer(owner, name, descriptor);
        }
        if (owner == LongAdder.class && name.equals("value")) {
            return number(owner, name, descriptor, false, adder -> ((LongAdder) adder).sum());
        }
        if (isSeedOfDraws(owner, name)) {
            return number(owner, name, descriptor, true,
                ignored -> ThreadLocalRandom.current().nextLong());
        }
        return null;
    }

    /** The result of a method of the device library's class Host. */
    private static HostField answer(Class<?> owner, String name, String descriptor) {
        switch (name) {
            case "identityHash()":
                return number(owner, name, descriptor, false, System::identityHashCode);
            case "encoding()":
                return number(owner, name, descriptor, false, HostAnswers::encoding);
            case "defaultEncoding()":
                return number(owner, name, descriptor, true,
                    ignored -> HostAnswers.encoding(Charset.defaultCharset()));
            case "digest()":
                return number(owner, name, descriptor, false, HostAnswers::digest);
            case "symbols()":
                return number(owner, name, descriptor, false, HostAnswers::symbols);
            case "defaultSymbols()":
                return number(owner, name, descriptor, true,
                    ignored -> HostAnswers.symbols(Locale.getDefault(Locale.Category.FORMAT)));
            case "hasPlainCase()":
                return number(owner, name, descriptor, false, HostAnswers::hasPlainCase);
            case "defaultHasPlainCase()":
                return number(owner, name, descriptor, true,
                    ignored -> HostAnswers.hasPlainCase(Locale.getDefault()));
            case "randomSeed()":
                return number(owner, name, descriptor, true,
                    ignored -> ThreadLocalRandom.current().nextLong());
            case "formatsDigitsOfToString()":
                return number(owner, name, descriptor, true,
                    ignored -> HostAnswers.Doubles.FORMATS_DIGITS_OF_TO_STRING ? 1 : 0);
            case "lineSeparator()":
                return constant(owner, name, descriptor, String.class, System.lineSeparator());
            case "enumConstants()":
                return HostField.computed(owner, name, descriptor, Object[].class,
                        HostAnswers::enumConstants);
            case "declaringClass()":
                return HostField.computed(owner, name, descriptor, Class.class,
                    constant -> ((Enum<?>) constant).getDeclaringClass());
            case "namedGroups()":
                return HostField.computed(owner, name, descriptor, Map.class,
                        HostField.find(owner, "namedGroups", descriptor, false)::getReference);
            default:
                return Segments.field(owner, name, descriptor);
        }
    }

    private static HostField constant(Class<?> owner, String name, String descriptor,
            Class<?> type, Object value) {
        return new HostField(null, owner, name, descriptor, type, true) {
            @Override
            public Object getReference(Object ignored) {
                return value;
            }
        };
    }

    static HostField number(Class<?> owner, String name, String descriptor,
            boolean isStatic, ToLongFunction<Object> getter) {
        Class<?> type = descriptor.equals("J") ? long.class
                : descriptor.equals("Z") ? boolean.class : int.class;
        return new HostField(null, owner, name, descriptor, type, isStatic) {
            @Override
            public long getBits(Object object) {
                return getter.applyAsLong(object);
            }
        };
    }

    /** Whether this is the seed of unseeded random numbers, which is new at each reading. */
    public static boolean isSeedOfDraws(Class<?> owner, String name) {
        return owner.getName().equals("bc2cl.device.Draws") && name.equals("SEED");
    }
}
