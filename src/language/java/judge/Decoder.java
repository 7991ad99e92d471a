package judge;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;

/**
 * Reads one type of problem.toml as the Java type that a submission declares for it.
 *
 * <p>To add a type, give it a row in {@link #leafFits}, in {@link #read} and in {@link Encoder#write}.
 */
final class Decoder {
    private final String kind;
    private final Class<?> type;
    private final Decoder element;
    private Nodes nodes;

    private Decoder(String kind, Class<?> type, Decoder element) {
        this.kind = kind;
        this.type = type;
        this.element = element;
    }

    /** Gives null if the declared type cannot hold the kind. */
    static Decoder of(String kind, Type declared) {
        Class<?> type = erased(declared);
        if (!kind.endsWith("[]")) {
            return leafFits(kind, type) ? new Decoder(kind, type, null) : null;
        }
        Type inner;
        if (declared instanceof GenericArrayType) {
            inner = ((GenericArrayType) declared).getGenericComponentType();
        } else if (type.isArray()) {
            inner = type.getComponentType();
        } else if (type.isAssignableFrom(ArrayList.class) || type.isAssignableFrom(LinkedList.class)) {
            boolean raw = !(declared instanceof ParameterizedType);
            inner = raw ? Object.class : ((ParameterizedType) declared).getActualTypeArguments()[0];
        } else {
            return null;
        }
        Decoder element = of(kind.substring(0, kind.length() - 2), inner);
        return element == null ? null : new Decoder("[]", type, element);
    }

    private static boolean leafFits(String kind, Class<?> type) {
        switch (kind) {
            case "int":
                return type == int.class || type.isAssignableFrom(Integer.class) || leafFits("long", type);
            case "long":
                return type == long.class || type.isAssignableFrom(Long.class);
            case "double":
                return type == double.class || type.isAssignableFrom(Double.class);
            case "bool":
                return type == boolean.class || type.isAssignableFrom(Boolean.class);
            case "char":
                return type == char.class || type.isAssignableFrom(Character.class) || type == String.class;
            case "string":
                return type.isAssignableFrom(String.class);
            default:
                return Nodes.of(type, Nodes.linkNames(kind)) != null;
        }
    }

    Object read(Json json) throws ReflectiveOperationException {
        switch (kind) {
            case "int":
            case "long":
                long whole = json.readLong();
                boolean wide = kind.equals("long") || type == long.class || type == Long.class;
                return wide ? (Object) whole : (Object) (int) whole;
            case "double":
                return json.readDouble();
            case "bool":
                return json.readBoolean();
            case "char":
                return type == String.class ? json.readString() : (Object) json.readString().charAt(0);
            case "string":
                return json.readString();
            case "ListNode":
            case "TreeNode":
                return nodes().read(json);
            case "[]":
                return type == int[].class ? readInts(json) : readItems(json);
            default:
                return Shapes.read(kind, nodes(), (List<?>) json.readAny());
        }
    }

    Nodes nodes() {
        if (nodes == null) {
            nodes = Nodes.of(type, Nodes.linkNames(kind));
        }
        return nodes;
    }

    /** The commonest large input, read with no boxing. */
    private static int[] readInts(Json json) {
        int[] values = new int[4];
        int count = 0;
        while (json.hasItem()) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
            }
            values[count++] = (int) json.readLong();
        }
        return Arrays.copyOf(values, count);
    }

    /** A loop this small is quick to compile, and that counts as the program's time. */
    private static Integer[] boxed(int[] values) {
        Integer[] boxed = new Integer[values.length];
        for (int index = 0; index < values.length; index++) {
            boxed[index] = values[index];
        }
        return boxed;
    }

    private Object readItems(Json json) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        if (element.type == Integer.class) {
            items.addAll(Arrays.asList(boxed(readInts(json))));
        } else {
            while (json.hasItem()) {
                items.add(element.read(json));
            }
        }
        if (!type.isArray()) {
            return type.isInstance(items) ? items : new LinkedList<>(items);
        }
        Object array = Array.newInstance(type.getComponentType(), items.size());
        if (array instanceof Object[]) {
            return items.toArray((Object[]) array);
        }
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }

    private static Class<?> erased(Type type) {
        if (type instanceof Class) {
            return (Class<?>) type;
        } else if (type instanceof ParameterizedType) {
            return erased(((ParameterizedType) type).getRawType());
        } else if (type instanceof GenericArrayType) {
            return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        } else if (type instanceof WildcardType) {
            return erased(((WildcardType) type).getUpperBounds()[0]);
        }
        return Object.class;
    }
}
