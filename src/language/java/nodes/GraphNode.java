import java.util.ArrayList;
import java.util.List;

/** LeetCode's graph. A submission gets it under the name Node. */
class GraphNode {
    public int val;
    public List<GraphNode> neighbors = new ArrayList<>();

    public GraphNode() {}

    public GraphNode(int val) {
        this.val = val;
    }

    public GraphNode(int val, List<GraphNode> neighbors) {
        this.val = val;
        this.neighbors = neighbors;
    }
}
