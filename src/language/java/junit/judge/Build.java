package judge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The classes that were compiled from the suite and the solution.
 *
 * <p>The judge describes them in the file judge-classes.txt, with lines of these kinds:
 *
 * <pre>
 * suite CLASS FILE        a top-level class of the suite, and its source file
 * library CLASS PACKAGE.. the suite names this class without its package, and imports those packages with a `*`
 * </pre>
 */
final class Build {
    private static final List<String> RESERVED_PACKAGES =
            List.of("judge.", "junit.", "org.junit.", "org.opentest4j.", "org.assertj.", "org.hamcrest.");

    /** A class with such a name would take over every qualified name that starts with it. */
    private static final List<String> TOP_PACKAGES = List.of("java", "junit", "org");

    /** By binary name, such as "shop.Cart$Item". */
    private final Set<String> classes = new TreeSet<>();

    /** The source file of each top-level class of the suite. */
    private final Map<String, String> suite = new HashMap<>();

    private final List<List<String>> libraryNames = new ArrayList<>();

    Build(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                String name = folder.relativize(file).toString();
                if (name.endsWith(".class")) {
                    classes.add(name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
                }
            }
        }
        for (String line : Files.readAllLines(folder.resolve("judge-classes.txt"))) {
            List<String> words = List.of(line.split(" "));
            if (words.get(0).equals("suite")) {
                suite.put(words.get(1), line.split(" ", 3)[2]);
            } else {
                libraryNames.add(words.subList(1, words.size()));
            }
        }
    }

    /** With their nested classes, and not yet initialised. */
    List<Class<?>> suiteClasses() throws ClassNotFoundException {
        List<Class<?>> found = new ArrayList<>();
        for (String name : classes) {
            if (isOfSuite(name)) {
                found.add(load(name));
            }
        }
        return found;
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Build.class.getClassLoader());
    }

    /** Fails if a class of the solution takes the place of one that the tests rely on. */
    void checkClassNames() {
        for (String name : classes) {
            boolean isReserved = TOP_PACKAGES.contains(simpleName(name));
            for (String reserved : RESERVED_PACKAGES) {
                isReserved |= name.startsWith(reserved);
            }
            if (isReserved && !isOfSuite(name)) {
                throw new AssertionError("the class " + name + " has a name that the test framework needs; rename it");
            }
        }
        for (List<String> words : libraryNames) {
            String name = words.get(0);
            if (!classes.contains(name) || isOfSuite(name)) {
                continue;
            }
            for (String imported : words.subList(1, words.size())) {
                String meant = imported + "." + simpleName(name);
                if (!meant.equals(name) && ClassLoader.getSystemResource(meant.replace('.', '/') + ".class") != null) {
                    throw new AssertionError("the class " + name + " hides " + meant + " from the tests; rename it");
                }
            }
        }
    }

    /** The suite's file that declares a class, or null. */
    String fileOf(String name) {
        int nested = name.indexOf('$');
        return suite.get(nested < 0 ? name : name.substring(0, nested));
    }

    private boolean isOfSuite(String name) {
        return fileOf(name) != null;
    }

    private static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
