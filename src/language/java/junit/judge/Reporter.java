package judge;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells the judge of each test, in lines on descriptor 3, and keeps what each test prints. */
final class Reporter {
    static final String PASSED = "passed";
    static final String FAILED = "failed";
    static final String SKIPPED = "skipped";

    private static final int MAX_TEXT = 4000;
    private static final int MAX_MESSAGE = 400;
    private static final int MAX_FRAMES = 12;

    /** How the frames start that say nothing of the solution or the test. */
    private static final List<String> NOISE =
            List.of("judge.", "junit.", "org.junit.", "org.assertj.", "org.hamcrest.", "java.base/");

    private final Build build;
    private final String token;
    private final PrintStream reports = new PrintStream(new FileOutputStream("/dev/fd/3", true));
    private final Set<String> waiting;
    private final Map<String, Integer> listedByName = new HashMap<>();
    private final Capture stdout = new Capture();
    private final Capture stderr = new Capture();
    private long startTime = System.nanoTime();

    Reporter(Build build, String token, List<String> ids) throws IOException {
        this.build = build;
        this.token = token;
        waiting = new LinkedHashSet<>(ids);
        System.setOut(new PrintStream(stdout, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(stderr, true, StandardCharsets.UTF_8));
    }

    /** A test is numbered if it is one of a method's many, or if an earlier one has its name. */
    void listed(String id, Class<?> testClass, Class<?> declaringClass, String method, boolean isOneOfMany) {
        String inPackage = testClass.getName().substring(testClass.getName().lastIndexOf('.') + 1);
        String name = inPackage.replace('$', '.') + "." + method;
        int number = listedByName.merge(name, 1, Integer::sum);
        String parameters = isOneOfMany || number > 1 ? "[#" + number + "]" : "";
        String fields = fields("id", id, "name", name, "parameters", parameters,
                "file", build.fileOf(testClass.getName()), "definition", declaringClass.getName() + "#" + method);
        send("listed", "{" + fields + "}");
    }

    void broken(Throwable cause) {
        send("broken", quote(trace(cause)));
    }

    void started(String id) {
        startTime = System.nanoTime();
        send("started", quote(id));
    }

    /** The title is the test's display name, if that says more than its name. The cause is null for a pass. */
    void ended(String id, String status, String title, Throwable cause) {
        String details = (title.isEmpty() ? "" : title + "\n") + stderr.take() + trace(cause);
        String printed = stdout.take();
        if (!waiting.remove(id)) {
            return;
        }
        boolean isRaised = status.equals(FAILED) && !(cause instanceof AssertionError);
        String fields = fields("id", id, "status", isRaised ? "raised" : status, "message", message(cause),
                "details", cause == null ? "" : details, "stdout", printed);
        send("ended", "{" + fields + ",\"seconds\":" + (System.nanoTime() - startTime) / 1e9 + "}");
    }

    /** Ends each test whose id starts so and which has no result yet. */
    void endAll(String prefix, String status, Throwable cause) {
        for (String id : List.copyOf(waiting)) {
            if (id.startsWith(prefix)) {
                ended(id, status, "", cause);
            }
        }
    }

    private void send(String kind, String value) {
        reports.writeBytes((token + " {\"" + kind + "\":" + value + "}\n").getBytes(StandardCharsets.UTF_8));
    }

    private static String message(Throwable cause) {
        if (cause == null) {
            return "";
        }
        String text = cause instanceof AssertionError && cause.getMessage() != null ? cause.getMessage() : cause.toString();
        return shorten(shorten(text, MAX_TEXT).strip().replaceAll("\\s*\\n\\s*", " "), MAX_MESSAGE);
    }

    private static String trace(Throwable first) {
        StringBuilder text = new StringBuilder();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = first; cause != null && seen.add(cause); cause = cause.getCause()) {
            text.append(cause == first ? "" : "Caused by: ").append(shorten(cause.toString(), MAX_TEXT)).append('\n');
            Set<String> frames = new LinkedHashSet<>();
            for (StackTraceElement element : cause.getStackTrace()) {
                String frame = element.toString();
                if (frames.size() < MAX_FRAMES && NOISE.stream().noneMatch(frame::startsWith) && frames.add(frame)) {
                    text.append("\tat ").append(frame).append('\n');
                }
            }
        }
        return shorten(text.toString(), 2 * MAX_TEXT);
    }

    private static String shorten(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most) + "...";
    }

    /** The inside of a JSON object, from its names and values in turn. */
    private static String fields(String... words) {
        StringBuilder json = new StringBuilder();
        for (int place = 0; place < words.length; place++) {
            json.append(place == 0 ? "" : place % 2 == 0 ? "," : ":").append(quote(words[place]));
        }
        return json.toString();
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }

    /** Keeps the start of what is written to it. */
    private static final class Capture extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, Math.min(length, MAX_TEXT + 1 - count));
        }

        synchronized String take() {
            String text = shorten(toString(StandardCharsets.UTF_8), MAX_TEXT);
            reset();
            return text;
        }
    }
}
