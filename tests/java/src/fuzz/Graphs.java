package fuzz;

import fuzz.subject.Subject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Compares all that the public fields of two kernels lead to. Each object of one must have exactly
 * one twin in the other, wherever it is found, so a copy in place of a shared object is a
 * difference. The objects from before the run are paired first, and must keep their twins.
 */
final class Graphs {
    private final Subject expected;
    private final Subject actual;
    private final Map<Object, Object> actualTwins = new IdentityHashMap<>();
    private final Map<Object, Object> expectedTwins = new IdentityHashMap<>();
    private final Queue<Place> waiting = new ArrayDeque<>();

    /** What each kernel has at the end of one path. The step is a field's name or an index. */
    private record Place(Place holder, Object step, Object wanted, Object found) {
        String path() {
            StringBuilder path = new StringBuilder();
            for (Place at = this; at != null; at = at.holder) {
                path.insert(0, at.step instanceof Integer ? "[" + at.step + "]" : "." + at.step);
            }
            return path.substring(1);
        }
    }

    /** The kernels must have been filled alike, and not have run. */
    Graphs(Subject expected, Subject actual) throws IllegalAccessException {
        this.expected = expected;
        this.actual = actual;
        Optional<String> difference = firstDifference();
        if (difference.isPresent()) {
            throw new IllegalStateException("before the run, " + difference.get());
        }
    }

    Optional<String> firstDifference() throws IllegalAccessException {
        Set<Object> opened = Collections.newSetFromMap(new IdentityHashMap<>());
        waiting.clear();
        for (Field field : Subject.class.getFields()) {
            if (!field.getType().isPrimitive()) { // those are each work-item's own
                expect(null, field.getName(), field.get(expected), field.get(actual));
            }
        }
        for (Place place = waiting.poll(); place != null; place = waiting.poll()) {
            String wanted = describe(place.wanted);
            String found = describe(place.found);
            if (!wanted.equals(found)) {
                return Optional.of("%s is %s on the JVM, and %s on the device"
                        .formatted(place.path(), wanted, found));
            }
            if (hasIdentity(place.wanted) && !areTwins(place.wanted, place.found)) {
                return Optional.of(place.path() + " is " + wanted
                        + " on both, but is not the same object as in the same other places");
            }
            if (hasIdentity(place.wanted) && opened.add(place.wanted)) {
                open(place);
            }
        }
        return Optional.empty();
    }

    private void expect(Place holder, Object step, Object wanted, Object found) {
        waiting.add(new Place(holder, step, wanted, found));
    }

    private boolean areTwins(Object wanted, Object found) {
        return actualTwins.computeIfAbsent(wanted, key -> found) == found
                && expectedTwins.computeIfAbsent(found, key -> wanted) == wanted;
    }

    /** Java leaves open whether equal boxes are one object, and whether empty strings are. */
    private static boolean hasIdentity(Object value) {
        return value instanceof AtomicInteger || !(value == null || value instanceof Number
                || value instanceof Character || value instanceof Boolean || "".equals(value));
    }

    /**
     * All of an object but what it refers to. Floating-point numbers print alike only if their
     * bits are equal, or both are NaN.
     */
    private static String describe(Object value) {
        if (value == null) {
            return "null";
        }
        String type = value.getClass().getTypeName();
        if (value.getClass().isArray()) {
            return type + " of length " + Array.getLength(value);
        } else if (value instanceof Collection<?> collection) {
            return type + " of size " + collection.size();
        } else if (value instanceof Map<?, ?> map) {
            return type + " of size " + map.size();
        }
        return isPrinted(value) ? type + " " + value : type;
    }

    private static boolean isPrinted(Object value) {
        return !hasIdentity(value) || value instanceof CharSequence || value instanceof Enum
                || value instanceof AtomicInteger || value instanceof BitSet;
    }

    /** The JDK's collections are read through their methods, which must thus work on them. */
    private void open(Place place) throws IllegalAccessException {
        if (place.wanted instanceof Collection<?> wanted) {
            openArrays(place, wanted.toArray(), ((Collection<?>) place.found).toArray());
        } else if (place.wanted instanceof Map<?, ?> wanted) {
            Map<?, ?> found = (Map<?, ?>) place.found;
            expect(place, "keys", wanted.keySet().toArray(), found.keySet().toArray());
            wanted.forEach(
                (key, value) -> expect(place, "get(" + key + ")", value, found.get(key)));
        } else if (place.wanted instanceof String wanted) {
            expect(place, "equals(its text)", true, wanted.equals(place.found));
            expect(place, "hashCode()", wanted.hashCode(), place.found.hashCode());
        } else if (place.wanted.getClass().isArray()) {
            openArrays(place, place.wanted, place.found);
        } else if (!isPrinted(place.wanted)) {
            openFields(place);
        }
    }

    private void openArrays(Place place, Object wanted, Object found) {
        if (wanted instanceof Object[] || !Objects.deepEquals(wanted, found)) {
            for (int i = 0; i < Array.getLength(wanted); i++) {
                expect(place, i, Array.get(wanted, i), Array.get(found, i));
            }
        }
    }

    private void openFields(Place place) throws IllegalAccessException {
        for (Class<?> type = place.wanted.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    expect(place, field.getName(), field.get(place.wanted), field.get(place.found));
                }
            }
        }
    }
}
