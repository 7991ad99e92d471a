package judge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Reads and writes the types that submissions know as Node: N-ary trees, graphs and lists with random pointers. */
final class Shapes {
    /** The nodes of the input, which a copy may not hold. */
    private static List<Object> originals = new ArrayList<>();

    private Shapes() {}

    static Object read(String kind, Nodes nodes, List<?> items) throws ReflectiveOperationException {
        originals = new ArrayList<>();
        if (kind.equals("NaryNode")) {
            readTree(nodes, items);
        } else if (kind.equals("GraphNode")) {
            readGraph(nodes, items);
        } else {
            readList(nodes, items);
        }
        return originals.isEmpty() ? null : originals.get(0);
    }

    private static void readTree(Nodes nodes, List<?> items) throws ReflectiveOperationException {
        List<List<Object>> families = new ArrayList<>();
        int parent = -1;
        for (Object item : items) {
            if (item == null) {
                parent++;
                continue;
            }
            Object node = nodes.create(number(item));
            originals.add(node);
            families.add(new ArrayList<>());
            nodes.setLink(node, 0, families.get(families.size() - 1));
            if (parent >= 0) {
                families.get(parent).add(node);
            }
        }
    }

    private static void readGraph(Nodes nodes, List<?> rows) throws ReflectiveOperationException {
        while (originals.size() < rows.size()) {
            originals.add(nodes.create(originals.size() + 1));
        }
        for (int index = 0; index < rows.size(); index++) {
            List<Object> neighbors = new ArrayList<>();
            for (Object neighbor : (List<?>) rows.get(index)) {
                neighbors.add(originals.get(number(neighbor) - 1));
            }
            nodes.setLink(originals.get(index), 0, neighbors);
        }
    }

    private static void readList(Nodes nodes, List<?> pairs) throws ReflectiveOperationException {
        for (Object pair : pairs) {
            originals.add(nodes.create(number(((List<?>) pair).get(0))));
        }
        for (int index = 0; index < pairs.size(); index++) {
            Object random = ((List<?>) pairs.get(index)).get(1);
            nodes.setLink(originals.get(index), 0, index + 1 < pairs.size() ? originals.get(index + 1) : null);
            nodes.setLink(originals.get(index), 1, random == null ? null : originals.get(number(random)));
        }
    }

    static int number(Object value) {
        return ((Number) value).intValue();
    }

    /** The array that stands for a result, or a string that says what is wrong with it. */
    static Object items(String kind, Nodes nodes, Object root) throws ReflectiveOperationException {
        List<Object> reached = nodes.reach(root);
        Map<Object, Integer> places = places(reached);
        for (Object original : originals) {
            if (places.containsKey(original)) {
                return "<a node of the input, not a copy>";
            }
        }
        if (kind.equals("RandomNode")) {
            return listItems(nodes, reached);
        }
        return kind.equals("NaryNode") ? treeItems(nodes, reached) : graphItems(nodes, reached);
    }

    private static Map<Object, Integer> places(List<Object> nodes) {
        Map<Object, Integer> places = new IdentityHashMap<>();
        for (Object node : nodes) {
            places.put(node, places.size());
        }
        return places;
    }

    private static Object treeItems(Nodes nodes, List<Object> tree) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>(List.of(nodes.value(tree.get(0))));
        int end = 1;
        for (Object parent : tree) {
            items.add(null);
            for (Object child : nodes.linksOf(parent)) {
                items.add(child == null ? null : nodes.value(child));
                end = items.size();
            }
        }
        return items.size() > 2 * tree.size() ? "<a child that is null or has two parents>" : items.subList(0, end);
    }

    private static Object graphItems(Nodes nodes, List<Object> graph) throws ReflectiveOperationException {
        Object[] rows = new Object[graph.size()];
        for (Object node : graph) {
            int index = number(nodes.value(node)) - 1;
            if (index < 0 || index >= rows.length || rows[index] != null || (index == 0) != (node == graph.get(0))) {
                return "<not node 1 of a graph of 1 to n>";
            }
            List<Integer> row = new ArrayList<>();
            for (Object neighbor : nodes.linksOf(node)) {
                row.add(neighbor == null ? 0 : number(nodes.value(neighbor)));
            }
            Collections.sort(row);
            rows[index] = row;
        }
        return rows;
    }

    private static Object listItems(Nodes nodes, List<Object> reachable) throws ReflectiveOperationException {
        List<Object> list = Nodes.of(reachable.get(0).getClass(), Nodes.LIST_LINKS).reach(reachable.get(0));
        if (nodes.linksOf(list.get(list.size() - 1)).get(0) != null) {
            return "<list with a cycle>";
        } else if (reachable.size() > list.size()) {
            return "<a random pointer that leaves the list>";
        }
        Map<Object, Integer> places = places(list);
        List<Object> pairs = new ArrayList<>();
        for (Object node : list) {
            pairs.add(Arrays.asList(nodes.value(node), places.get(nodes.linksOf(node).get(1))));
        }
        return pairs;
    }
}
