package bc2cl.internal.translation;

import bc2cl.internal.shape.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Notices a body whose fields of primitive arrays are null in ever new combinations.
 *
 * <p>A shape says which fields are null, so each combination would cost a translation and a build.
 * The first two get their own, as a field that is filled in once should. From the third on, every
 * field that has been null is optional: see {@link bc2cl.internal.shape.ShapeFinder}.
 */
final class OptionalArrays {
    private static final int EXACT_COMBINATIONS = 2;

    /** The keys of the null fields, in each combination that has been translated. */
    private final List<Set<String>> combinations = new ArrayList<>();

    /** The keys of the fields that are to be optional in place of this shape; or none. */
    synchronized Set<String> after(Shape exact) {
        Set<String> nulls = exact.nullArrayFields();
        if (!combinations.contains(nulls)) {
            combinations.add(nulls);
        }
        if (combinations.indexOf(nulls) < EXACT_COMBINATIONS) {
            return Collections.emptySet();
        }
        Set<String> all = new HashSet<>();
        combinations.forEach(all::addAll);
        return all;
    }
}
