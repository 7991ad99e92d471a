package judge;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads compact JSON that the judge wrote and checked, so it handles no errors. */
final class Json {
    private final byte[] text;
    private int at;

    Json(byte[] text) {
        this.text = text;
    }

    /** Moves to the next line's value, if there is one. */
    boolean hasLine() {
        take('\n');
        return at < text.length;
    }

    /** Moves to an array's next item, or past its end. The first call is made at the opening bracket. */
    boolean hasItem() {
        return text[at++] != ']' && !take(']');
    }

    boolean takeNull() {
        return take('n') && skip("ull");
    }

    boolean readBoolean() {
        return take('t') ? skip("rue") : !skip("false");
    }

    long readLong() {
        boolean negative = take('-');
        long value = 0;
        while (text[at] >= '0' && text[at] <= '9') {
            value = value * 10 + (text[at++] - '0');
        }
        return negative ? -value : value;
    }

    double readDouble() {
        int start = at;
        while (text[at] != ',' && text[at] != ']' && text[at] != '\n') {
            at++;
        }
        return Double.parseDouble(since(start));
    }

    String readString() {
        StringBuilder string = new StringBuilder();
        at++;
        while (true) {
            int start = at;
            while (text[at] != '"' && text[at] != '\\') {
                at++;
            }
            string.append(since(start));
            if (text[at++] == '"') {
                return string.toString();
            }
            if (take('u')) {
                at += 4;
                string.append((char) Integer.parseInt(since(at - 4), 16));
            } else {
                string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text[at++])));
            }
        }
    }

    /** Reads maps, lists, strings, integers and null. */
    Object readAny() {
        switch (text[at]) {
            case '{':
                Map<String, Object> fields = new HashMap<>();
                while (text[at++] != '}') {
                    String key = readString();
                    take(':');
                    fields.put(key, readAny());
                }
                return fields;
            case '[':
                List<Object> items = new ArrayList<>();
                while (hasItem()) {
                    items.add(readAny());
                }
                return items;
            case '"':
                return readString();
            default:
                return takeNull() ? null : Long.valueOf(readLong());
        }
    }

    private boolean take(char expected) {
        boolean found = at < text.length && text[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skip(String word) {
        at += word.length();
        return true;
    }

    private String since(int start) {
        return new String(text, start, at - start, StandardCharsets.UTF_8);
    }
}
