import java.util.ArrayList;
import java.util.List;

/** LeetCode's N-ary tree. A submission gets it under the name Node. */
class NaryNode {
    public int val;
    public List<NaryNode> children = new ArrayList<>();

    public NaryNode() {}

    public NaryNode(int val) {
        this.val = val;
    }

    public NaryNode(int val, List<NaryNode> children) {
        this.val = val;
        this.children = children;
    }
}
