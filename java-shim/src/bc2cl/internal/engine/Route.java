package bc2cl.internal.engine;

import bc2cl.internal.device.Platform;
import bc2cl.internal.device.Target;
import bc2cl.internal.support.Once;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/**
 * The targets that a call tries, in order. Only the last runs in Java. If it does not, the caller
 * has another way to do the work, and a call that no device can run returns without a warning.
 */
public final class Route {
    final List<Target> targets;
    /** The targets that share the range with each other. */
    private final Collection<Target> partners;
    /** Why the route does not start with the kind of device that was asked for, or null. */
    final String missingDevice;
    /** Whether the route starts in Java only because no OpenCL device was found. */
    final boolean lacksOpenCl;

    public Route(List<Target> targets, Collection<Target> partners, String missingDevice,
            boolean lacksOpenCl) {
        this.targets = targets;
        this.partners = partners;
        this.missingDevice = missingDevice;
        this.lacksOpenCl = lacksOpenCl;
    }

    public Target first() {
        return targets.get(0);
    }

    /** The route that goes straight to this one's target in Java. */
    public Route javaOnly() {
        return new Route(targets.subList(targets.size() - 1, targets.size()), partners, null,
                false);
    }

    /** The route of only the first OpenCL device and its partners; empty if there is none. */
    public Route firstDeviceOnly() {
        boolean hasDevice = first().kind() == Target.Kind.OPENCL;
        return new Route(hasDevice ? withPartners(0) : Collections.emptyList(), partners,
                missingDevice, false);
    }

    /** The route of only the first target and the last. */
    Route firstAndLast() {
        return targets.size() <= 2 ? this
                : new Route(Arrays.asList(first(), last()), partners, missingDevice, lacksOpenCl);
    }

    /** Warns once in a process if the route starts in Java for want of OpenCL. */
    void warnIfOpenClIsLacking() {
        if (lacksOpenCl) {
            Once.warn(Route.class, lackOfOpenCl() + "\nKernels run in Java instead.");
        }
    }

    static String lackOfOpenCl() {
        return "OpenCL is not available: " + Platform.unavailableReason();
    }

    Target last() {
        return targets.get(targets.size() - 1);
    }

    boolean endsInJava() {
        return last().kind() != Target.Kind.OPENCL;
    }

    /** The target at a position, and those after it that share its work. */
    List<Target> withPartners(int position) {
        if (partners.size() < 2 || !partners.contains(targets.get(position))) {
            return Collections.singletonList(targets.get(position));
        }
        List<Target> sharing = new ArrayList<>(targets.subList(position, targets.size()));
        sharing.retainAll(partners);
        return sharing;
    }
}
