package bc2cl.internal.shape;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.classes.ClassFiles;
import bc2cl.internal.device.Platform;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.DeviceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How instances are divided into nodes, and which instances fit a division. */
class ShapeTest {
    private static final int TAG_BITS = 10;
    private static final List<HostField> FOLLOWED = new ArrayList<>();

    static class Pair {
        Object left;
        Object right;

        Pair(Object left, Object right) {
            this.left = left;
            this.right = right;
        }
    }

    static final class Root extends Pair {
        Root(Object left, Object right) {
            super(left, right);
        }
    }

    static final class Other extends Pair {
        Other(Object left, Object right) {
            super(left, right);
        }
    }

    static class Term extends Pair {
        Term first;
        Term second;

        Term() {
            super(null, null);
        }
    }

    static final class Product extends Term {}

    static final class Sum extends Term {}

    @BeforeAll
    static void followAllFields() {
        assertNull(Platform.unavailableReason());
        FOLLOWED.add(HostField.find(Pair.class, "left", "Ljava/lang/Object;", false));
        FOLLOWED.add(HostField.find(Pair.class, "right", "Ljava/lang/Object;", false));
        String term = "L" + ClassFiles.internalName(Term.class) + ";";
        FOLLOWED.add(HostField.find(Term.class, "first", term, false));
        FOLLOWED.add(HostField.find(Term.class, "second", term, false));
    }

    private static Shape shape(Object left, Object right) {
        return ShapeFinder.find(new Root(left, right), FOLLOWED);
    }

    /** The nodes after the kernel, by path, with a star on each pool. */
    private static String nodes(Shape shape) {
        return shape.nodes.stream().skip(2).map(node -> node.path + (node.single ? "" : "*"))
                .collect(Collectors.joining(" "));
    }

    private static ObjectTable place(Shape shape, Object left, Object right)
            throws DeviceException {
        return ObjectTableBuilder.build(shape, TAG_BITS, new Root(left, right));
    }

    private static Pair list(int length) {
        Pair head = null;
        for (int i = 0; i < length; i++) {
            head = new Pair(null, head);
        }
        return head;
    }

    @Test
    void anObjectOnTwoPathsIsOneNode() throws DeviceException {
        int[] shared = new int[1];
        Shape aliased = shape(shared, new Pair(shared, null));
        assertEquals("left right", nodes(aliased));
        assertNull(place(aliased, new int[1], new Pair(new int[1], null)));
        assertNull(place(shape(new int[1], new int[1]), shared, shared));
    }

    @Test
    void poolsStayApartUntilTheyShareAnObject() throws DeviceException {
        float[][] a = new float[3][2];
        float[][] b = new float[2][5];
        Shape apart = shape(a, b);
        assertEquals("left right left[]* right[]*", nodes(apart));
        assertTrue(apart.nodes.get(4).even);
        assertTrue(apart.nodes.get(2).edges.get(0).inOrder);

        b[1] = a[0];
        Shape merged = shape(a, b);
        assertEquals("left right left[]*", nodes(merged));
        assertFalse(merged.nodes.get(4).even);
        assertFalse(merged.nodes.get(2).edges.get(0).inOrder);
        assertNull(place(apart, a, b));
        assertEquals("left right*", nodes(shape(a, a[1])));
    }

    @Test
    void aRepeatedOrMissingRowDoesNotFitRowsInOrder() throws DeviceException {
        Shape plain = shape(new int[2][2], null);
        int[] row = new int[2];
        assertNotNull(place(plain, new int[7][9], null));
        assertNull(place(plain, new int[][] {row, row}, null));
        assertNull(place(plain, new int[][] {row, null}, null));
        assertNull(place(plain, new int[][] {row, new int[3]}, null));
    }

    @Test
    void aListOfAnyLengthIsOnePool() {
        Shape brief = shape(list(2), null);
        assertEquals("left*", nodes(brief));
        assertTrue(brief.sameAs(shape(list(300_000), null)));
    }

    private static Term tree(Random random, int depth) {
        if (depth == 0) {
            return new Term();
        }
        Term term = random.nextBoolean() ? new Sum() : new Product();
        term.first = tree(random, depth - 1);
        term.second = tree(random, random.nextInt(depth));
        return term;
    }

    @Test
    void theShapeOfOneTreeFitsOthersOfItsClasses() throws DeviceException {
        Random random = new Random(1);
        Term kernel = new Term();
        kernel.first = tree(random, 8);
        Shape shape = ShapeFinder.find(kernel, FOLLOWED);
        assertEquals(5, shape.nodes.size());
        for (int depth = 0; depth < 12; depth++) {
            kernel.first = tree(random, depth);
            assertNotNull(ObjectTableBuilder.build(shape, TAG_BITS, kernel));
        }
    }

    @Test
    void whichConstantAFieldHoldsIsNoPartOfTheShape() {
        TimeUnit days = TimeUnit.DAYS;
        assertTrue(shape(days, days).sameAs(shape(days, TimeUnit.HOURS)));
        assertTrue(shape(1, 1).sameAs(shape(2, 3)));
    }

    @Test
    void theKernelStaysSingleAmongOthersOfItsClass() {
        Root kernel = new Root(null, null);
        kernel.left = new Root[] {new Root(kernel, null), kernel, new Root(kernel, null)};
        Shape shape = ShapeFinder.find(kernel, FOLLOWED);
        assertEquals("left left[]*", nodes(shape));
        assertEquals(2, shape.nodes.get(2).edges.get(0).targets.size());
    }

    @Test
    void aTableSurvivesNewSinglesButNoChangeInAPool() throws DeviceException {
        Pair[] pairs = new Pair[400_000];
        Arrays.setAll(pairs, i -> new Pair(null, null));
        ObjectTable table = place(shape(pairs, new int[1]), pairs, new int[1]);
        assertNotNull(table.refresh(new Root(pairs.clone(), new int[5])));
        pairs[399_999].right = pairs[0];
        assertNull(table.refresh(new Root(pairs, new int[5])));
        pairs[399_999].right = null;
        pairs[200_001] = new Pair(null, null);
        assertNull(table.refresh(new Root(pairs, new int[5])));
    }

    @Test
    void theFirstTableSeesWhatChangedSinceTheShapeWasFound() throws DeviceException {
        Pair[] pairs = new Pair[5000];
        Arrays.setAll(pairs, i -> new Pair(null, null));
        Shape reordered = shape(pairs, null);
        Shape repeated = shape(pairs, null);
        Collections.swap(Arrays.asList(pairs), 1000, 4000);
        assertTruthful(place(reordered, pairs, null));
        pairs[4500] = pairs[4000];
        assertNull(place(repeated, pairs, null));
    }

    @Test
    void moreObjectsThanHandlesAreRefused() {
        int[][] rows = new int[5][1];
        Root kernel = new Root(rows, null);
        DeviceException refusal = assertThrows(DeviceException.class, () ->
                ObjectTableBuilder.build(shape(rows, null), 30, kernel));
        assertEquals(DeviceException.Kind.UNSUITABLE_INPUT, refusal.kind());
    }

    @Test
    void anyGraphFitsItsShapeAndNoTableOutlivesItsTruth() throws DeviceException {
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            List<Object> graph = randomGraph(random);
            Object kernel = graph.get(0);
            Shape shape = ShapeFinder.find(kernel, FOLLOWED);
            ObjectTable table = ObjectTableBuilder.build(shape, TAG_BITS, kernel);
            assertNotNull(table, "seed " + seed);
            assertTruthful(table);
            assertNotNull(table.refresh(kernel), "seed " + seed);

            rewire(graph.get(random.nextInt(graph.size())), graph, random);
            for (ObjectTable later : new ObjectTable[] {
                table.refresh(kernel), ObjectTableBuilder.build(shape, TAG_BITS, kernel)}) {
                if (later != null) {
                    assertTruthful(later);
                }
            }
        }
    }

    private static List<Object> randomGraph(Random random) {
        List<Object> graph = new ArrayList<>(List.of(new Root(null, null)));
        for (int i = random.nextInt(40); i >= 0; i--) {
            graph.add(switch (random.nextInt(9)) {
                case 0 -> new Pair(null, null);
                case 1 -> new Other(null, null);
                case 2 -> new Root(null, null);
                case 3 -> new Object[random.nextInt(4)];
                case 4 -> new int[random.nextInt(2)];
                case 5, 6 -> new Sum();
                case 7 -> new Product();
                default -> random.nextInt(3);
            });
        }
        graph.forEach(object -> rewire(object, graph, random));
        return graph;
    }

    private static void rewire(Object object, List<Object> graph, Random random) {
        Object[] picks = object instanceof Object[] elements ? elements : new Object[4];
        for (int i = 0; i < picks.length; i++) {
            picks[i] = random.nextInt(8) == 0 ? null : graph.get(random.nextInt(graph.size()));
        }
        if (object instanceof Pair pair) {
            pair.left = picks[0];
            pair.right = picks[1];
        }
        if (object instanceof Term term) {
            term.first = picks[2] instanceof Term picked ? picked : null;
            term.second = picks[3] instanceof Term picked ? picked : null;
        }
    }

    /** Holds a table against every promise that a shape makes to the translator. */
    private static void assertTruthful(ObjectTable table) {
        Map<Object, Object> seen = new IdentityHashMap<>();
        for (Shape.Node node : table.shape.nodes.stream().skip(1).toList()) {
            assertTrue(!node.single || table.count(node) == 1);
            for (int i = 0; i < table.count(node); i++) {
                Object object = table.objects(node)[i];
                assertSame(node.type, object.getClass());
                assertNull(seen.put(object, object), "one object has two places");
                if (node.even) {
                    int[] offsets = table.offsets(node);
                    assertEquals(offsets[1], offsets[i + 1] - offsets[i]);
                }
            }
            node.edges.forEach(edge -> assertTruthful(table, edge));
        }
    }

    private static void assertTruthful(ObjectTable table, Shape.Edge edge) {
        int at = 0;
        for (int i = 0; i < table.count(edge.source); i++) {
            Object holder = table.objects(edge.source)[i];
            for (Object held : edge.field == null ? (Object[]) holder
                    : new Object[] {edge.field.getReference(holder)}) {
                int handle = table.handles(edge).items[at];
                assertSame(held, table.object(handle));
                assertTrue(held == null ? edge.nullable
                        : edge.targets.contains(table.shape.nodes.get(table.tag(handle))));
                assertTrue(!edge.inOrder || handle >>> TAG_BITS == at);
                at++;
            }
        }
    }
}
