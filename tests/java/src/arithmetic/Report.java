package arithmetic;

import com.aparapi.internal.doctor.Doctor;
import reliability.Pose;

/** The doctor's report on a posing device. */
final class Report {
    private Report() {
    }

    public static void main(String[] arguments) {
        Pose.adopt();
        Doctor.main(arguments);
    }
}
