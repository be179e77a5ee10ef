package com.aparapi.internal.adapter;

import bc2cl.internal.device.ProfileEvent;
import bc2cl.internal.jni.Shared.Command;
import com.aparapi.ProfileInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns the engine's profile events into Aparapi's. */
public final class ProfileInfos {
    /** In the order of the numbers that {@link ProfileInfo} takes. */
    private static final List<Command> TYPES =
            Arrays.asList(Command.DOWNLOAD, Command.RUN, Command.UPLOAD);

    private ProfileInfos() {
    }

    public static List<ProfileInfo> of(List<ProfileEvent> events) {
        List<ProfileInfo> commands = new ArrayList<>();
        for (ProfileEvent event : events) {
            commands.add(new ProfileInfo(event.label, TYPES.indexOf(event.command), event.started,
                    event.ended, event.submitted, event.queued));
        }
        return commands;
    }
}
