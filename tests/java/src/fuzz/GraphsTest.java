package fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fuzz.subject.Branch;
import fuzz.subject.Launch;
import fuzz.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The comparison of results tells shared objects from copies, however deep they lie. */
class GraphsTest {
    private static final Launch WITH_HEAP = Launch.of(200);

    private final Subject expected = new Idle();
    private final Subject actual = new Idle();
    private Graphs graphs;

    private static final class Idle extends Subject {
        @Override
        protected void work(int id, int size, int x, int y, int z, int pass) {
        }
    }

    @BeforeEach
    void fill() throws IllegalAccessException {
        expected.fill(WITH_HEAP, 0, 0);
        actual.fill(WITH_HEAP, 0, 0);
        graphs = new Graphs(expected, actual);
    }

    private static Branch ring(int length) {
        Branch first = new Branch(0, null, null);
        Branch last = first;
        for (int i = 1; i < length; i++) {
            last = new Branch(0, last, null);
        }
        first.left = last;
        return first;
    }

    private void assertDiffersAt(String path) throws IllegalAccessException {
        String difference = graphs.firstDifference().orElseThrow();
        assertTrue(difference.startsWith(path + " is "), difference);
    }

    @Test
    void equalCyclesAgree() throws IllegalAccessException {
        expected.ownResults[1] = expected.ownBranches[0] = ring(3);
        actual.ownResults[1] = actual.ownBranches[0] = ring(3);
        assertEquals(Optional.empty(), graphs.firstDifference());
    }

    @Test
    void aCycleOfAnotherLengthDiffers() throws IllegalAccessException {
        expected.ownBranches[0] = ring(1);
        actual.ownBranches[0] = ring(2);
        assertDiffersAt("ownBranches[0].left");
    }

    @Test
    void oneObjectInPlaceOfTwoDiffers() throws IllegalAccessException {
        expected.ownResults[0] = new int[1];
        expected.ownResults[1] = new int[1];
        actual.ownResults[0] = actual.ownResults[1] = new int[1];
        assertDiffersAt("ownResults[1]");
    }

    @Test
    void aCopyOfAHostObjectDiffers() throws IllegalAccessException {
        actual.ownRows[2] = actual.ownRows[2].clone();
        assertDiffersAt("ownRows[2]");
    }

    @Test
    void anElementOfANestedListDiffers() throws IllegalAccessException {
        expected.ownResults[0] = new ArrayList<>(List.of(List.of("a", "b")));
        actual.ownResults[0] = new ArrayList<>(List.of(List.of("a", "c")));
        assertDiffersAt("ownResults[0][0][1]");
    }
}
