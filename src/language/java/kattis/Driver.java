package judge;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Gives the harness the real stdout for its results, and sends the submission's prints to stderr. */
final class Driver {
    private static final String CALLS = "@CALLS@";

    private Driver() {}

    static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        System.setOut(System.err);
        Harness.serve(CALLS.getBytes(StandardCharsets.UTF_8), new FileOutputStream(FileDescriptor.out));
    }
}
