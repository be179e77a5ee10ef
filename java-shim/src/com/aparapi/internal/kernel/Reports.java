package com.aparapi.internal.kernel;

import com.aparapi.Config;
import com.aparapi.ProfileInfo;
import com.aparapi.device.Device;
import java.util.List;

/** Formats profiles, and prints what the properties of {@link Config} ask for. */
final class Reports {
    static {
        if (Config.dumpProfilesOnExit) {
            printAtExit();
        }
    }

    private Reports() {
    }

    static void afterExecution(String name, Device device, KernelDeviceProfile profile) {
        if (Config.enableExecutionModeReporting) {
            System.out.println(name + " ran on " + device.getShortDescription() + ", mode "
                    + device.getType());
        }
        if (Config.dumpProfileOnExecution) {
            System.out.println(name + "\n"
                    + KernelDeviceProfile.getTableHeader() + "\n" + profile.getLastAsTableRow());
        }
    }

    static void printCommands(String name, List<ProfileInfo> commands) {
        for (ProfileInfo command : commands) {
            Object type = command.getType();
            System.out.println(name + "," + type + "," + command.getLabel()
                    + "," + command.getQueued() + "," + command.getSubmit() + ","
                    + command.getStart() + "," + command.getEnd());
        }
    }

    static void appendUsage(StringBuilder report, KernelPreferences preferences,
            KernelProfile profile, boolean withProfiles) {
        report.append(profile.name).append(":\n");
        for (Device device : profile.getDevices()) {
            report.append("    used ").append(device.getShortDescription()).append('\n');
        }
        for (Device device : preferences.getFailedDevices()) {
            report.append("    failed on ").append(device.getShortDescription()).append('\n');
        }
        if (withProfiles) {
            appendTable(report, profile);
        }
    }

    static void appendSummary(StringBuilder report, KernelProfile profile) {
        if (profile.getLastDeviceProfile() != null) {
            report.append(profile.name).append(":\n");
            appendTable(report, profile);
        }
    }

    private static void appendTable(StringBuilder report, KernelProfile profile) {
        report.append(KernelDeviceProfile.getTableHeader()).append('\n');
        for (KernelDeviceProfile device : profile.getDeviceProfiles()) {
            report.append(device.getAverageAsTableRow()).append('\n');
        }
    }

    private static void printAtExit() {
        Runnable print = () -> {
            StringBuilder report = new StringBuilder();
            KernelManager.instance().reportProfilingSummary(report);
            System.out.print(report);
        };
        Runtime.getRuntime().addShutdownHook(new Thread(print, "bc2cl-profiles"));
    }
}
