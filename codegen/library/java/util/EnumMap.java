package java.util;

import bc2cl.device.Enums;
import bc2cl.device.FromJdk;
import java.io.Serializable;

/** Tells a key by its place among the constants, since the host's classes cannot be compared. */
public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V>
        implements Serializable, Cloneable {
    private transient K[] keyUniverse;

    private EnumMap() {}

    @FromJdk
    public native Set<Map.Entry<K, V>> entrySet();

    final boolean isValidKey(Object key) {
        return Enums.isAmong(key, keyUniverse);
    }
}
