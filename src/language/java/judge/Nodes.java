package judge;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds and lists linked nodes by reflection, since their class may be the submission's own.
 *
 * <p>A list is a tree with one link, so both are read and written level by level.
 */
final class Nodes {
    static final String[] LIST_LINKS = {"next"};
    static final String[] TREE_LINKS = {"left", "right"};

    /** Only a result that has listed this many places is searched for a cycle, so most never pay for the search. */
    private static final int SUSPICIOUS_SIZE = 250_000;

    private final Field value;
    private final Field[] links;
    private Constructor<?> constructor;

    private Nodes(Class<?> type, String[] names) throws NoSuchFieldException {
        value = field(type, "val");
        links = new Field[names.length];
        for (int index = 0; index < names.length; index++) {
            links[index] = field(type, names[index]);
        }
    }

    /** The fields that lead from a node to others. Null if the kind is not one of nodes. */
    static String[] linkNames(String kind) {
        switch (kind) {
            case "ListNode":
                return LIST_LINKS;
            case "TreeNode":
                return TREE_LINKS;
            case "NaryNode":
                return new String[] {"children"};
            case "GraphNode":
                return new String[] {"neighbors"};
            case "RandomNode":
                return new String[] {"next", "random"};
            default:
                return null;
        }
    }

    /** Gives null if the class lacks `val` or one of the links. */
    static Nodes of(Class<?> type, String[] links) {
        try {
            return new Nodes(type, links);
        } catch (NoSuchFieldException absent) {
            return null;
        }
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        if (type == null) {
            throw new NoSuchFieldException(name);
        }
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            return field(type.getSuperclass(), name);
        }
    }

    Object read(Json json) throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        for (int place = -1; json.hasItem(); place++) {
            if (!json.takeNull()) {
                Object node = create((int) json.readLong());
                if (place >= 0) {
                    links[place % links.length].set(nodes.get(place / links.length), node);
                }
                nodes.add(node);
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    Object value(Object node) throws IllegalAccessException {
        return value.get(node);
    }

    void setLink(Object node, int side, Object target) throws IllegalAccessException {
        links[side].set(node, target);
    }

    /** What a node's links lead to, with null for one that leads nowhere. */
    List<Object> linksOf(Object node) throws IllegalAccessException {
        List<Object> targets = new ArrayList<>();
        for (Field link : links) {
            Object target = link.get(node);
            if (!Collection.class.isAssignableFrom(link.getType())) {
                targets.add(target);
            } else if (target != null) {
                targets.addAll((Collection<?>) target);
            }
        }
        return targets;
    }

    /** The nodes that a root leads to, nearest first. */
    List<Object> reach(Object root) throws IllegalAccessException {
        List<Object> nodes = new ArrayList<>(root == null ? List.of() : List.of(root));
        Map<Object, Object> seen = new IdentityHashMap<>();
        seen.put(root, this);
        for (int index = 0; index < nodes.size(); index++) {
            for (Object target : linksOf(nodes.get(index))) {
                if (target != null && seen.put(target, this) == null) {
                    nodes.add(target);
                }
            }
        }
        return nodes;
    }

    Object create(int number) throws ReflectiveOperationException {
        Class<?> type = value.getDeclaringClass();
        if (type == ListNode.class || type == TreeNode.class) {
            return type == ListNode.class ? new ListNode(number) : new TreeNode(number);
        }
        if (constructor == null) {
            for (Constructor<?> other : type.getDeclaredConstructors()) {
                if (constructor == null || other.getParameterCount() < constructor.getParameterCount()) {
                    constructor = other;
                }
            }
            constructor.setAccessible(true);
        }
        Class<?>[] parameters = constructor.getParameterTypes();
        Object[] zeros = new Object[parameters.length];
        for (int index = 0; index < zeros.length; index++) {
            zeros[index] = Array.get(Array.newInstance(parameters[index], 1), 0);
        }
        Object node = constructor.newInstance(zeros);
        value.set(node, number);
        return node;
    }

    /** The values level by level, with null for a missing child and no nulls at the end. Null for a cycle. */
    List<Object> values(Object root) throws IllegalAccessException {
        List<Object> places = new ArrayList<>();
        places.add(root);
        int end = 0;
        for (int index = 0; index < places.size(); index++) {
            if (index == SUSPICIOUS_SIZE && hasCycle(root)) {
                return null;
            }
            Object node = places.get(index);
            if (node != null) {
                for (Field link : links) {
                    places.add(link.get(node));
                }
                places.set(index, value.get(node));
                end = index + 1;
            }
        }
        return places.subList(0, end);
    }

    /** Whether a node is its own descendant. Two parents may share a subtree. */
    private boolean hasCycle(Object root) throws IllegalAccessException {
        // For each node on the path from the root, how many of its links have been followed.
        Map<Object, Integer> followed = new IdentityHashMap<>();
        List<Object> path = new ArrayList<>();
        followed.put(root, 0);
        path.add(root);
        while (!path.isEmpty()) {
            Object node = path.get(path.size() - 1);
            int link = followed.get(node);
            if (link == links.length) {
                followed.remove(path.remove(path.size() - 1));
                continue;
            }
            followed.put(node, link + 1);
            Object child = links[link].get(node);
            if (child != null) {
                if (followed.put(child, 0) != null) {
                    return true;
                }
                path.add(child);
            }
        }
        return false;
    }
}
