package bc2cl.internal.fields;

import java.nio.Buffer;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;

/** The fields that the translator asks for and no class of the JVM declares. */
public final class ComputedFields {
    private ComputedFields() {}

    /** Null for an ordinary field. */
    public static HostField find(Class<?> owner, String name, String descriptor) {
        if (Buffer.class.isAssignableFrom(owner)) {
            return BufferKind.libraryField(owner, name, descriptor);
        }
        if (owner == String.class && name.startsWith("\"")) {
            return literal(name, descriptor);
        }
        if (owner == Object.class) {
            return number(owner, name, descriptor, false, System::identityHashCode);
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

    private static HostField literal(String name, String descriptor) {
        String literal = name.substring(1).intern();
        return new HostField(null, String.class, name, descriptor, String.class, true) {
            @Override
            public Object getReference(Object ignored) {
                return literal;
            }
        };
    }

    private static HostField number(Class<?> owner, String name, String descriptor,
            boolean isStatic, ToLongFunction<Object> getter) {
        Class<?> type = descriptor.equals("J") ? long.class : int.class;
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
