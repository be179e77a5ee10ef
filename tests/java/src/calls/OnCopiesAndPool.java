package calls;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs a test with the steps' group forms, on copies, and with their plain forms, on the pool. Only
 * one test of each call also builds the plain forms for a device, since builds take the time.
 */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(names = {"COPIES", "POOL"})
@interface OnCopiesAndPool {
}
