package judge;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists or runs the JUnit tests of a build. The arguments are the build's folder, and "list" or "run".
 *
 * <p>Stdin has the token that marks a report, and then the id of each test to run.
 */
public final class TestRunner {
    private TestRunner() {}

    /** One version of JUnit. Its class is compiled only for a suite that uses that version. */
    interface Engine {
        void list(List<Class<?>> classes, Reporter reporter);

        /** Runs those of the tests whose ids are this engine's. */
        void run(List<String> ids, Reporter reporter) throws ReflectiveOperationException;
    }

    public static void main(String[] arguments) throws IOException {
        List<String> lines = takeStdin();
        List<String> ids = lines.subList(1, lines.size());
        Build build = new Build(Path.of(arguments[0]));
        Reporter reporter = new Reporter(build, lines.get(0), ids);
        if (ids.size() == 1) {
            // A constructor or a source of arguments runs before JUnit says so, and may fail for this test alone.
            reporter.started(ids.get(0));
        }
        boolean isListing = arguments[1].equals("list");
        try {
            build.checkClassNames();
            for (Engine engine : engines()) {
                if (isListing) {
                    engine.list(build.suiteClasses(), reporter);
                } else {
                    engine.run(ids, reporter);
                }
            }
            reporter.endAll("", Reporter.FAILED, new AssertionError("JUnit did not run this test"));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | AssertionError cause) {
            if (isListing) {
                reporter.broken(cause);
            }
            reporter.endAll("", Reporter.FAILED, cause);
        }
        // A thread that a test left behind must not keep the JVM alive.
        Runtime.getRuntime().halt(0);
    }

    /** Closes stdin too, so that the solution cannot read the token. */
    private static List<String> takeStdin() throws IOException {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        try (InputStream stdin = new FileInputStream(FileDescriptor.in)) {
            return List.of(new String(stdin.readAllBytes(), StandardCharsets.UTF_8).split("\n"));
        }
    }

    private static List<Engine> engines() throws ReflectiveOperationException {
        List<Engine> engines = new ArrayList<>();
        for (String name : List.of("JUnit4", "JUnit5")) {
            if (TestRunner.class.getResource(name + ".class") != null) {
                engines.add((Engine) Class.forName("judge." + name).getDeclaredConstructor().newInstance());
            }
        }
        return engines;
    }
}
