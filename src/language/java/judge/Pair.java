package judge;

import java.util.AbstractMap;

/** The pair that LeetCode takes from JavaFX: `getKey`, `getValue`, and equality by both. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }

    /** An entry's own hash is the same for (a, b) and (b, a), which would crowd a map of grid cells. */
    @Override
    public int hashCode() {
        return 65599 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && super.equals(other);
    }
}
