package bc2cl.internal.bridge;

import bc2cl.internal.builtins.Turn;

/**
 * Keeps one call's atomic updates apart from those of others. Most need a turn for the whole call.
 * If the kernel only accumulates into atomic objects, or sets them, only the write-back does.
 */
final class SharedAtomics implements AutoCloseable {
    /** Null if the kernel updates none. */
    private Turn turn;
    private boolean isNeededThroughout;

    /** The residence may be null. What stays on a device is its keeper's alone. */
    SharedAtomics(Binding binding, Residence residence) {
        for (Parameter parameter : binding.translation.translator.parameters) {
            boolean isUpdated = parameter.update != Update.NONE
                    || parameter.written && parameter.isAtomicValue();
            if (!isUpdated || PrintLog.isIn(parameter.node)
                    || residence != null && residence.lodged(parameter) != null) {
                continue;
            }
            turn = turn != null ? turn : Turn.onDevice();
            turn.add(binding.placement.objects(parameter.node),
                    binding.placement.count(parameter.node));
            isNeededThroughout |= parameter.update == Update.ANY || !parameter.isAtomicValue();
        }
    }

    /** Returns false if the call was stopped while it waited. */
    boolean beforeGathering(Control control) throws BridgeException {
        if (!isNeededThroughout) {
            return true;
        }
        boolean hasBegun = turn.begin(control::isStopped);
        if (turn.meetsJava()) {
            throw new BridgeException(BridgeException.Kind.UNSUITABLE_INPUT,
                    "it shares an atomic object with a call that is running in Java", false);
        }
        return hasBegun;
    }

    void beforeScattering() {
        if (turn != null) {
            turn.begin(() -> false);
        }
    }

    @Override
    public void close() {
        if (turn != null) {
            turn.end();
        }
    }
}
