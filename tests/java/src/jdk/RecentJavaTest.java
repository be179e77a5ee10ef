package jdk;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import support.Computation;

/** What the groups of {@link JdkTest} cannot say, since they are also compiled for Java 8. */
class RecentJavaTest {
    private record Key(String name, int size) {
    }

    private record Nothing() {
    }

    private static final List<Key> KEYS = List.of(new Key("one", 1), new Key("two", 2));
    private static final Map<Key, Integer> PRICES = Map.of(KEYS.get(0), 10, new Key("two", 4), 20);

    @Test
    void recordsAreKeysAndHaveText() {
        new Computation() {
            @Override
            protected long compute(int item) {
                Key key = new Key(KEYS.get(item % 2).name(), item);
                return PRICES.getOrDefault(key, 0) + (key + "/" + new Nothing()).hashCode();
            }
        }.assertSameAsJvm(8);
    }
}
