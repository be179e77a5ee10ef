package java.util;

import bc2cl.device.Enums;

/** Tells an element by its place among the constants, as an EnumMap does. */
abstract class RegularEnumSet<E extends Enum<E>> extends EnumSet<E> {
    private long elements;

    private RegularEnumSet() {
        super(null, null);
    }

    public boolean contains(Object object) {
        return Enums.isAmong(object, universe)
                && (elements >>> ((Enum<?>) object).ordinal() & 1) != 0;
    }
}
