package reliability;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The device library gives the results of whichever JDK runs the program. */
@Tag("long")
class OtherJdkLibraryTest {
    @ParameterizedTest
    @ValueSource(ints = {8, 21, 25})
    void mathsAndEquality(int version) {
        Jdk.jvm(version).limit(1800).run("stress.LibraryOfThisJdk", "1000000").assertSuccess();
    }
}
