package bc2cl.internal.bridge;

/** A kernel object as it is at one moment, with the translation that it fits. */
final class Binding {
    final Translation translation;
    final Placement placement;

    Binding(Translation translation, Placement placement) {
        this.translation = translation;
        this.placement = placement;
    }
}
