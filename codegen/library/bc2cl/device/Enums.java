package bc2cl.device;

/** What the maps and sets of enums share. */
public final class Enums {
    private Enums() {}

    public static boolean isAmong(Object object, Enum<?>[] constants) {
        if (!(object instanceof Enum)) {
            return false;
        }
        Enum<?> constant = (Enum<?>) object;
        return constant.ordinal() < constants.length && constants[constant.ordinal()] == constant;
    }
}
