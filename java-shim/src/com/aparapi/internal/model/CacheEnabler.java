package com.aparapi.internal.model;

import com.aparapi.internal.analysis.KernelCode;

/** Decides whether what is learnt about a kernel class in Java is kept between executions. */
public class CacheEnabler {
    public CacheEnabler() {
    }

    public static void setCachesEnabled(boolean enabled) {
        KernelCode.setRemembering(enabled);
    }

    public static boolean areCachesEnabled() {
        return KernelCode.isRemembering();
    }
}
