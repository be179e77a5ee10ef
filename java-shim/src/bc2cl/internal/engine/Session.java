package bc2cl.internal.engine;

import bc2cl.internal.device.CommandLog;
import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.KernelLimits;
import bc2cl.internal.device.Platform;
import bc2cl.internal.device.ProfileEvent;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.NativeLibrary;
import bc2cl.internal.marshal.Arguments;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.residency.ExplicitResidency;
import bc2cl.internal.support.Cleanup;
import bc2cl.internal.support.Log;
import bc2cl.internal.support.Once;
import bc2cl.internal.translation.Race;
import bc2cl.internal.translation.Room;
import bc2cl.internal.translation.TranslatedInstance;
import bc2cl.internal.translation.TranslationFinder;
import bc2cl.internal.translation.Translator;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/**
 * What lasts between the calls of one object: its translations, the arrays that it keeps on a
 * device in explicit mode, and its profile. Making a session loads nothing, and dropping one frees
 * what it holds. It is for one thread at a time.
 */
public final class Session {
    private final TranslationFinder translations = new TranslationFinder(false);
    /** Null until the first call on a device that has no {@code double}. */
    private TranslationFinder translationsWithoutDouble;
    private final boolean isProfiled;
    private Translator lastTranslator;
    private volatile boolean isExplicit;
    /** Null until the first time in explicit mode. */
    private ExplicitResidency residency;
    /** The commands of the last call; null unless the session is profiled. */
    private CommandLog commands;
    /** Made for the first launch that can be cancelled, and reused by later ones. */
    private ByteBuffer controlBlock;

    /** A profiled session records {@link #profileEvents}. */
    public Session(boolean isProfiled) {
        this.isProfiled = isProfiled;
    }

    /**
     * Translates and builds for a range like the last, and runs nothing. Cheap when repeated.
     *
     * @throws IllegalArgumentException for a bad system property
     */
    public KernelLimits compile(Body body, DeviceInfo device, BuildOptions options)
            throws DeviceException {
        TranslatedInstance instance = translate(body, null, true, device.hasDouble);
        Translator translator = instance.translation.translator;
        options.apply(body, translator);
        return translator.build(device, Arguments.localBytes(instance));
    }

    /** The fields, of the object or static, that held one-dimensional arrays at its last call. */
    public List<Field> arrayFields() {
        return lastTranslator != null ? lastTranslator.shape.arrayFields()
                : Collections.emptyList();
    }

    /** The commands of the last call, and of each {@link #get} since. */
    public List<ProfileEvent> profileEvents() {
        return commands != null ? commands.events() : Collections.emptyList();
    }

    /** In explicit mode, arrays stay on the device between calls. Any thread may ask. */
    public boolean isExplicit() {
        return isExplicit;
    }

    /** Ending the mode fetches all results, which would otherwise replace later host writes. */
    public void setExplicit(boolean explicit) throws DeviceException {
        isExplicit = explicit;
        if (!explicit) {
            leaveDevice();
        } else if (residency == null) {
            residency = new ExplicitResidency();
        }
    }

    /** Has the next call upload this array, of any depth, if it is on a device. */
    public void put(Object array) throws DeviceException {
        if (residency != null) {
            residency.put(array);
        }
    }

    /** Fetches this array, of any depth, if it is on a device. */
    public void get(Object array) throws DeviceException {
        if (residency != null) {
            residency.get(array, commands);
        }
    }

    /** Fetches all results that only a device has, and frees them there. */
    public void leaveDevice() throws DeviceException {
        if (residency != null) {
            residency.leaveDevice();
        }
    }

    /** Frees everything, without fetching, and ends explicit mode. The session stays usable. */
    public void dispose() {
        if (residency != null) {
            residency.close();
        }
        residency = null;
        isExplicit = false;
        lastTranslator = null;
        translations.forget();
        translationsWithoutDouble = null;
    }

    /** See {@link TranslationFinder#find}. Throws if the translator refuses the body. */
    TranslatedInstance translate(Body body, NdRange range, boolean needsDevice, boolean hasDouble)
            throws DeviceException {
        if (Platform.unavailableReason() != null) {
            throw new DeviceException(DeviceException.Kind.DEVICE_FAILED,
                    Platform.unavailableReason());
        }
        Cleanup.collect();
        TranslatedInstance instance;
        try {
            instance = finder(hasDouble).find(body, range, needsDevice);
        } catch (OutOfMemoryError full) {
            throw DeviceException.whilePreparing(full);
        }
        lastTranslator = instance.translation.translator;
        lastTranslator.requireAccepted();
        return reportRaces(body, range, instance);
    }

    /** Loads no driver, and may give a refusal. Null if the native library does not load. */
    TranslatedInstance translateAhead(Body body, NdRange range) throws DeviceException {
        try {
            return NativeLibrary.problem() != null ? null
                    : reportRaces(body, range, translations.find(body, range, false));
        } catch (OutOfMemoryError full) {
            throw DeviceException.whilePreparing(full);
        }
    }

    /** Warns once of each line on which a call over the range races. Returns the instance. */
    private static TranslatedInstance reportRaces(Body body, NdRange range,
            TranslatedInstance instance) {
        Translator translator = instance.translation.translator;
        for (Race race : translator.races) {
            if (range != null && race.happensIn(range, number ->
                    Arguments.scalarOrCount(translator.parameters.get(number), instance.table))
                    && Once.isFirst(body.subject(), race.line)) {
                Log.warn(body.name() + " may give wrong results: " + race.report);
            }
        }
        return instance;
    }

    /** Like {@link #translate} for the same call, with other than the usual room. */
    TranslatedInstance translateWithRoom(Body body, Room room, boolean hasDouble)
            throws DeviceException {
        TranslatedInstance instance = finder(hasDouble).findWithRoom(body, room);
        instance.translation.translator.requireAccepted();
        return instance;
    }

    private TranslationFinder finder(boolean hasDouble) {
        if (!hasDouble && translationsWithoutDouble == null) {
            translationsWithoutDouble = new TranslationFinder(true);
        }
        return hasDouble ? translations : translationsWithoutDouble;
    }

    /** Null unless the session is in explicit mode. */
    ExplicitResidency explicitResidency() {
        return isExplicit ? residency : null;
    }

    /** The log for a launch; null unless that is profiled or traced. */
    CommandLog beginCommands(boolean isTraced) {
        CommandLog log = isProfiled || isTraced ? new CommandLog() : null;
        commands = isProfiled ? log : null;
        return log;
    }

    ByteBuffer controlBlock() {
        if (controlBlock == null) {
            controlBlock = Control.newBlock();
        }
        return controlBlock;
    }
}
