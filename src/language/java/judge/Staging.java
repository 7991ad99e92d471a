package judge;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One case whose values are linked up before the call, or whose answer is not simply what the call gives. */
final class Staging {
    private final List<?> kinds;
    private final List<?> passed;
    private final Map<?, ?> answer;
    private final Decoder[] decoders;
    private final Object[] values;
    /** The nodes of each list and tree, before any link is made. */
    private final List<List<Object>> nodes = new ArrayList<>();

    /** Reads a case. `parameters` are the decoders of what the function takes. */
    Staging(Map<?, ?> staging, Decoder[] parameters, Json json) throws ReflectiveOperationException {
        kinds = (List<?>) staging.get("values");
        passed = (List<?>) staging.get("passed");
        answer = (Map<?, ?>) staging.get("answer");
        List<?> links = (List<?>) staging.get("links");
        decoders = new Decoder[kinds.size()];
        for (int index = 0; index < parameters.length; index++) {
            decoders[Shapes.number(passed.get(index))] = parameters[index];
        }
        for (Object entry : links) {
            Map<?, ?> link = (Map<?, ?>) entry;
            if (link.get("kind").equals("find")) {
                // A hidden list is of the class that the function takes its node as.
                decoders[index(link, "within")] = decoders[index(link, "value")];
                decoders[index(link, "value")] = null;
            }
        }
        values = new Object[decoders.length];
        for (int index = 0; index < values.length && json.hasLine(); index++) {
            values[index] = decoders[index] == null ? json.readLong() : decoders[index].read(json);
            boolean linkable = kinds.get(index).equals("ListNode") || kinds.get(index).equals("TreeNode");
            nodes.add(linkable ? decoders[index].nodes().reach(values[index]) : null);
        }
        for (Object link : links) {
            linkUp((Map<?, ?>) link);
        }
    }

    private static int index(Map<?, ?> fields, String key) {
        return Shapes.number(fields.get(key));
    }

    /** The node of the list named by `list` whose place is the value named by `place`, or null past its end. */
    private Object nodeAt(Map<?, ?> fields, String list, String place, int offset) {
        List<Object> all = nodes.get(index(fields, list));
        int at = Shapes.number(values[index(fields, place)]) + offset;
        return at >= 0 && at < all.size() ? all.get(at) : null;
    }

    private void linkUp(Map<?, ?> link) throws ReflectiveOperationException {
        if (link.get("kind").equals("find")) {
            int wanted = Shapes.number(values[index(link, "value")]);
            for (Object node : nodes.get(index(link, "within"))) {
                if (Shapes.number(decoders[index(link, "within")].nodes().value(node)) == wanted) {
                    values[index(link, "value")] = node;
                }
            }
            return;
        }
        List<Object> list = nodes.get(index(link, "list"));
        Nodes type = decoders[index(link, "list")].nodes();
        if (link.get("kind").equals("cycle")) {
            if (!list.isEmpty()) {
                type.setLink(list.get(list.size() - 1), 0, nodeAt(link, "list", "position", 0));
            }
        } else if (nodeAt(link, "other", "other_skip", -1) == null) {
            values[index(link, "other")] = nodeAt(link, "list", "skip", 0);
        } else {
            type.setLink(nodeAt(link, "other", "other_skip", -1), 0, nodeAt(link, "list", "skip", 0));
        }
    }

    Object[] arguments() {
        Object[] arguments = new Object[passed.size()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = values[Shapes.number(passed.get(index))];
        }
        return arguments;
    }

    void writeAnswer(Encoder result, String returns, Object returned) throws ReflectiveOperationException {
        Object kind = answer.get("kind");
        if (kind.equals("returned")) {
            result.write(returns, returned);
        } else if (kind.equals("in_place")) {
            result.write((String) kinds.get(index(answer, "value")), values[index(answer, "value")]);
        } else if (kind.equals("prefix")) {
            writePrefix(result, index(answer, "value"), returned);
        } else if (returned == null) {
            result.write("", null);
        } else if (kind.equals("node_index")) {
            List<Object> list = nodes.get(index(answer, "list"));
            int place = 0;
            while (place < list.size() && list.get(place) != returned) {
                place++;
            }
            result.out.append(place < list.size() ? (Object) place : "<some other node>");
        } else {
            Nodes type = Nodes.of(returned.getClass(), new String[0]);
            boolean isOther = kind.equals("junction") && returned != nodeAt(answer, "list", "skip", 0);
            result.out.append(type == null || isOther ? "<some other node>" : type.value(returned));
        }
    }

    private void writePrefix(Encoder result, int value, Object length) throws ReflectiveOperationException {
        Object array = values[value] instanceof List ? ((List<?>) values[value]).toArray() : values[value];
        long kept = length instanceof Integer || length instanceof Long ? ((Number) length).longValue() : -1;
        if (kept < 0 || kept > Array.getLength(array)) {
            result.out.append("<length " + length + ", in an array of " + Array.getLength(array) + ">");
            return;
        }
        Object prefix = Array.newInstance(array.getClass().getComponentType(), (int) kept);
        System.arraycopy(array, 0, prefix, 0, (int) kept);
        result.write((String) kinds.get(value), prefix);
    }
}
