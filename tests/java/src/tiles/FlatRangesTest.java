package tiles;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import support.FreshJvm;

/** A flat range runs in rows, and so gets the forms of a range of two dimensions. */
class FlatRangesTest {
    private static final String IN_ROWS = "by the rows and columns of the id";

    /** The first line with the label after the announcement. */
    private static String line(String output, String loop, String label) {
        return output.substring(output.indexOf("Running " + loop + "\n")).lines()
                .filter(line -> line.contains(label)).findFirst().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"-Dbc2cl.internal.tile=2, a product in, accesses turned",
        "-Dbc2cl.device=cpu, rows in step, running down columns"})
    void givesTheJvmsAnswers(String option, String product, String transpose) {
        String output = new FreshJvm().options("-XX:TieredStopAtLevel=1", "-Dbc2cl.explain=true",
                "-Dbc2cl.strict=false", option).run(FlatRanges.class).assertSuccess();
        assertTrue(line(output, "a product", "Variant:").contains(product), output);
        assertTrue(line(output, "a transpose", "Variant:").contains(transpose), output);
        for (String loop : List.of("an exit", "whole rows", "a ragged range", "slices")) {
            assertEquals(!loop.equals("a ragged range"),
                    line(output, loop, "Range:").contains(IN_ROWS), loop + "\n" + output);
        }
        assertTrue(output.contains("failed at global id [4321]"), output);
    }
}
