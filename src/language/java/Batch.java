import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Compiles several programs in one warm JVM, each by itself and in a folder of its own.
 *
 * <p>The arguments are javac's options, in which "." stands for that folder, and then each source as FOLDER/NAME.java.
 * A program that compiles leaves the file FOLDER.built.
 */
public final class Batch {
    private Batch() {}

    public static void main(String[] words) throws IOException {
        List<String> options = new ArrayList<>();
        Map<String, List<String>> programs = new LinkedHashMap<>();
        for (String word : words) {
            if (word.endsWith(".java")) {
                programs.computeIfAbsent(word.substring(0, word.indexOf('/')), folder -> new ArrayList<>()).add(word);
            } else {
                options.add(word);
            }
        }
        for (Map.Entry<String, List<String>> program : programs.entrySet()) {
            List<String> arguments = new ArrayList<>(options);
            arguments.replaceAll(word -> word.equals(".") ? program.getKey() : word);
            arguments.addAll(program.getValue());
            PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
            if (com.sun.tools.javac.Main.compile(arguments.toArray(new String[0]), nowhere) == 0) {
                Files.createFile(Path.of(program.getKey().concat(".built")));
            }
        }
    }
}
