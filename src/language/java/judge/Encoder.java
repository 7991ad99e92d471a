package judge;

import java.lang.reflect.Array;
import java.util.List;

/** Writes results as JSON. A value is written as what it is, even when another type was asked for. */
final class Encoder {
    final StringBuilder out = new StringBuilder();

    /** `kind` is a type of problem.toml, or "" for none. */
    void write(String kind, Object value) throws ReflectiveOperationException {
        if (kind.endsWith("Node")) {
            writeNodes(kind, value);
        } else if (value instanceof Integer) {
            out.append((int) value);
        } else if (value == null || kind.equals("void")) {
            out.append("null");
        } else if (value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            out.append('[');
            writeItems(kind.endsWith("[]") ? kind.substring(0, kind.length() - 2) : "", value);
            closeArray();
        } else {
            writeString(value.toString());
        }
    }

    /** Ends an array in which a comma follows every item. */
    void closeArray() {
        if (out.charAt(out.length() - 1) == ',') {
            out.setLength(out.length() - 1);
        }
        out.append(']');
    }

    private void writeItems(String kind, Object items) throws ReflectiveOperationException {
        if (items instanceof int[]) {
            for (int item : (int[]) items) {
                out.append(item).append(',');
            }
        } else if (items instanceof Iterable) {
            for (Object item : (Iterable<?>) items) {
                write(kind, item);
                out.append(',');
            }
        } else {
            for (int index = 0, length = Array.getLength(items); index < length; index++) {
                write(kind, Array.get(items, index));
                out.append(',');
            }
        }
    }

    private void writeNodes(String kind, Object root) throws ReflectiveOperationException {
        String[] links = Nodes.linkNames(kind);
        Nodes nodes = root == null ? null : Nodes.of(root.getClass(), links);
        if (nodes != null && links != Nodes.LIST_LINKS && links != Nodes.TREE_LINKS) {
            Object items = Shapes.items(kind, nodes, root);
            if (items instanceof String) {
                out.append(items);
            } else {
                write("", items);
            }
        } else if (nodes != null) {
            List<Object> values = nodes.values(root);
            if (values == null) {
                out.append(links == Nodes.LIST_LINKS ? "<list with a cycle>" : "<tree with a cycle>");
            } else {
                write("", values);
            }
        } else {
            write("", root == null ? List.of() : "<" + root.getClass().getSimpleName() + ", not a node>");
        }
    }

    private void writeString(String string) {
        out.append('"');
        for (char letter : string.toCharArray()) {
            if (letter == '"' || letter == '\\') {
                out.append('\\').append(letter);
            } else if (letter < ' ' || Character.isSurrogate(letter)) {
                out.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            } else {
                out.append(letter);
            }
        }
        out.append('"');
    }
}
