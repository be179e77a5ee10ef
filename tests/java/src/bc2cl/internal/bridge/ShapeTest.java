package bc2cl.internal.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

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

    private static Placement place(Shape shape, Object left, Object right) throws BridgeException {
        return Placer.place(shape, TAG_BITS, new Root(left, right));
    }

    private static Pair list(int length) {
        Pair head = null;
        for (int i = 0; i < length; i++) {
            head = new Pair(null, head);
        }
        return head;
    }

    @Test
    void anObjectOnTwoPathsIsOneNode() throws BridgeException {
        int[] shared = new int[1];
        Shape aliased = shape(shared, new Pair(shared, null));
        assertEquals("left right", nodes(aliased));
        assertNull(place(aliased, new int[1], new Pair(new int[1], null)));
        assertNull(place(shape(new int[1], new int[1]), shared, shared));
    }

    @Test
    void poolsStayApartUntilTheyShareAnObject() throws BridgeException {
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
    void aRepeatedOrMissingRowDoesNotFitRowsInOrder() throws BridgeException {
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
    void theShapeOfOneTreeFitsOthersOfItsClasses() throws BridgeException {
        Random random = new Random(1);
        Term kernel = new Term();
        kernel.first = tree(random, 8);
        Shape shape = ShapeFinder.find(kernel, FOLLOWED);
        assertEquals(5, shape.nodes.size());
        for (int depth = 0; depth < 12; depth++) {
            kernel.first = tree(random, depth);
            assertNotNull(Placer.place(shape, TAG_BITS, kernel));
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
    void aPlacementSurvivesNewSinglesButNoChangeInAPool() throws BridgeException {
        Pair[] pairs = new Pair[400_000];
        Arrays.setAll(pairs, i -> new Pair(null, null));
        Placement placement = place(shape(pairs, new int[1]), pairs, new int[1]);
        assertNotNull(placement.refresh(new Root(pairs.clone(), new int[5])));
        pairs[399_999].right = pairs[0];
        assertNull(placement.refresh(new Root(pairs, new int[5])));
        pairs[399_999].right = null;
        pairs[200_001] = new Pair(null, null);
        assertNull(placement.refresh(new Root(pairs, new int[5])));
    }

    @Test
    void theFirstPlacementSeesWhatChangedSinceTheShapeWasFound() throws BridgeException {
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
        BridgeException refusal = assertThrows(BridgeException.class, () ->
                Placer.place(shape(rows, null), 30, kernel));
        assertEquals(BridgeException.Kind.UNSUITABLE_INPUT, refusal.kind());
    }

    @Test
    void anyGraphFitsItsShapeAndNoPlacementOutlivesItsTruth() throws BridgeException {
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            List<Object> graph = randomGraph(random);
            Object kernel = graph.get(0);
            Shape shape = ShapeFinder.find(kernel, FOLLOWED);
            Placement placement = Placer.place(shape, TAG_BITS, kernel);
            assertNotNull(placement, "seed " + seed);
            assertTruthful(placement);
            assertNotNull(placement.refresh(kernel), "seed " + seed);

            rewire(graph.get(random.nextInt(graph.size())), graph, random);
            for (Placement later : new Placement[] {
                placement.refresh(kernel), Placer.place(shape, TAG_BITS, kernel)}) {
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

    /** Holds a placement against every promise that a shape makes to the translator. */
    private static void assertTruthful(Placement placement) {
        Map<Object, Object> seen = new IdentityHashMap<>();
        for (Shape.Node node : placement.shape.nodes.stream().skip(1).toList()) {
            assertTrue(!node.single || placement.count(node) == 1);
            for (int i = 0; i < placement.count(node); i++) {
                Object object = placement.objects(node)[i];
                assertSame(node.type, object.getClass());
                assertNull(seen.put(object, object), "one object has two places");
                if (node.even) {
                    int[] offsets = placement.offsets(node);
                    assertEquals(offsets[1], offsets[i + 1] - offsets[i]);
                }
            }
            node.edges.forEach(edge -> assertTruthful(placement, edge));
        }
    }

    private static void assertTruthful(Placement placement, Shape.Edge edge) {
        int at = 0;
        for (int i = 0; i < placement.count(edge.source); i++) {
            Object holder = placement.objects(edge.source)[i];
            for (Object held : edge.field == null ? (Object[]) holder
                    : new Object[] {edge.field.getReference(holder)}) {
                int handle = placement.handles(edge).items[at];
                assertSame(held, placement.object(handle));
                assertTrue(held == null ? edge.nullable
                        : edge.targets.contains(placement.shape.nodes.get(placement.tag(handle))));
                assertTrue(!edge.inOrder || handle >>> TAG_BITS == at);
                at++;
            }
        }
    }
}
