package a11yassist.agent;

import android.graphics.Rect;
import android.os.Build;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** One reading of the windows. The app goes on changing meanwhile, so any root or child may turn out null. */
final class Walk {
    // The first two are the host's limits. A frozen app holds each call for 5 s, so the third ends a walk at that call.
    private static final int MAX_DEPTH = 200;
    private static final int MAX_NODES = 50000;
    private static final long MAX_NANOSECONDS = 4900000000L;

    /** Two infos are equal when they stand for the same view, which is how cycles and links are recognised. */
    private final Map<AccessibilityNodeInfo, Node> seen = new LinkedHashMap<>();
    private final long started = System.nanoTime();
    private int lastId;

    /** Returns each window's root, with passwords dropped. */
    List<Node> read(List<AccessibilityWindowInfo> windows) throws TimeoutException {
        List<Node> roots = new ArrayList<>();
        for (AccessibilityWindowInfo window : windows) {
            AccessibilityNodeInfo info = window.getRoot();
            checkLimits();
            if (info == null || seen.containsKey(info)) {
                continue;
            }
            Rect frame = new Rect();
            window.getBoundsInScreen(frame);
            Node root = visit(info, frame, 0, 0);
            root.putUnlessDefault("window-title", window.getTitle());
            root.put("window-type", window.getType());
            root.put("window-active", window.isActive());
            root.put("window-layer", window.getLayer());
            root.put("display-id", Build.VERSION.SDK_INT >= 30 ? window.getDisplayId() : 0);
            roots.add(root);
        }
        for (Map.Entry<AccessibilityNodeInfo, Node> entry : seen.entrySet()) {
            checkLimits();
            link(entry.getValue(), "label-for", entry.getKey().getLabelFor());
            link(entry.getValue(), "labeled-by", entry.getKey().getLabeledBy());
            link(entry.getValue(), "traversal-before", entry.getKey().getTraversalBefore());
            link(entry.getValue(), "traversal-after", entry.getKey().getTraversalAfter());
        }
        Passwords.drop(seen.values());
        return roots;
    }

    private Node visit(AccessibilityNodeInfo info, Rect frame, int index, int depth) throws TimeoutException {
        Node node = Attributes.read(info, frame, index);
        seen.put(info, node);
        for (int branch = 0; depth < MAX_DEPTH && branch < info.getChildCount(); branch++) {
            AccessibilityNodeInfo childInfo = info.getChild(branch);
            checkLimits();
            if (childInfo != null && childInfo.isVisibleToUser() && !seen.containsKey(childInfo)) {
                Node child = visit(childInfo, frame, branch, depth + 1);
                child.parent = node;
                node.children.add(child);
            }
        }
        return node;
    }

    private void link(Node from, String name, AccessibilityNodeInfo target) {
        Node to = seen.get(target);
        if (to != null) {
            if (to.get("node-id").isEmpty()) {
                to.put("node-id", ++lastId);
            }
            from.put(name, to.get("node-id"));
        }
    }

    /** Gives up on the whole tree, since part of one would pass for a screen with nothing wrong in the rest. */
    private void checkLimits() throws TimeoutException {
        if (System.nanoTime() - started > MAX_NANOSECONDS) {
            throw new TimeoutException();
        }
        if (seen.size() > MAX_NODES) {
            throw new TooManyNodes();
        }
    }

    private static final class TooManyNodes extends RuntimeException {}
}
