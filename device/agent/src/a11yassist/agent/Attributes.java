package a11yassist.agent;

import android.graphics.Rect;
import android.os.Build;
import android.view.accessibility.AccessibilityNodeInfo;
import java.util.ArrayList;
import java.util.List;

/** Copies what Android says of one view: uiautomator's attributes, then those that its dumps lack. */
final class Attributes {
    /** Where Android has no field for a property yet, AndroidX puts it in the extras under this prefix. */
    private static final String COMPAT = "androidx.view.accessibility.AccessibilityNodeInfoCompat.";
    private static final int COMPAT_SCREEN_READER_FOCUSABLE = 1;
    private static final int COMPAT_HEADING = 2;
    private static final int COMPAT_SHOWING_HINT = 4;
    /** Ids above Android's own resources are the app's, which is how TalkBack tells a custom action. */
    private static final int LAST_SYSTEM_ACTION = 0x01FFFFFF;

    private Attributes() {}

    static Node read(AccessibilityNodeInfo info, Rect frame, int index) {
        Node node = new Node();
        node.put("index", index);
        node.put("text", info.getText());
        node.put("resource-id", info.getViewIdResourceName());
        node.put("class", info.getClassName());
        node.put("package", info.getPackageName());
        node.put("content-desc", info.getContentDescription());
        node.put("checkable", info.isCheckable());
        node.put("checked", info.isChecked());
        node.put("clickable", info.isClickable());
        node.put("enabled", info.isEnabled());
        node.put("focusable", info.isFocusable());
        node.put("focused", info.isFocused());
        node.put("scrollable", info.isScrollable());
        node.put("long-clickable", info.isLongClickable());
        node.put("password", info.isPassword());
        node.put("selected", info.isSelected());
        node.put("visible-to-user", info.isVisibleToUser());
        node.put("bounds", bounds(info, frame));
        node.put("drawing-order", info.getDrawingOrder());
        node.put("a11y-important", info.isImportantForAccessibility());
        node.putUnlessDefault("error", info.getError());
        node.putUnlessDefault("input-type", info.getInputType());
        node.putUnlessDefault("live-region", info.getLiveRegion());
        node.putUnlessDefault("role-description", extra(info, "AccessibilityNodeInfo.roleDescription"));
        node.putUnlessDefault("custom-actions", customActions(info));
        addNewer(node, info);
        addRange(node, info.getRangeInfo());
        addCollection(node, info.getCollectionInfo(), info.getCollectionItemInfo());
        return node;
    }

    private static void addNewer(Node node, AccessibilityNodeInfo info) {
        int api = Build.VERSION.SDK_INT;
        Object compatFlags = api < 28 ? extra(info, COMPAT + "BOOLEAN_PROPERTY_KEY") : null;
        int flags = compatFlags instanceof Integer ? (Integer) compatFlags : 0;
        node.put("hint", api >= 26 ? info.getHintText() : extra(info, COMPAT + "HINT_TEXT_KEY"));
        node.putUnlessDefault("showing-hint", api >= 26 ? info.isShowingHintText() : (flags & COMPAT_SHOWING_HINT) != 0);
        node.putUnlessDefault("heading", api >= 28 ? info.isHeading() : (flags & COMPAT_HEADING) != 0);
        node.putUnlessDefault("screen-reader-focusable",
                api >= 28 ? info.isScreenReaderFocusable() : (flags & COMPAT_SCREEN_READER_FOCUSABLE) != 0);
        node.putUnlessDefault("pane-title", api >= 28 ? info.getPaneTitle() : extra(info, COMPAT + "PANE_TITLE_KEY"));
        node.putUnlessDefault("tooltip-text",
                api >= 28 ? info.getTooltipText() : extra(info, COMPAT + "TOOLTIP_TEXT_KEY"));
        node.putUnlessDefault("state-description",
                api >= 30 ? info.getStateDescription() : extra(info, COMPAT + "STATE_DESCRIPTION_KEY"));
    }

    private static void addRange(Node node, AccessibilityNodeInfo.RangeInfo range) {
        if (range != null) {
            node.put("range-type", range.getType());
            node.put("range-min", range.getMin());
            node.put("range-max", range.getMax());
            node.put("range-current", range.getCurrent());
        }
    }

    private static void addCollection(
            Node node, AccessibilityNodeInfo.CollectionInfo whole, AccessibilityNodeInfo.CollectionItemInfo item) {
        if (whole != null) {
            node.put("collection-rows", whole.getRowCount());
            node.put("collection-columns", whole.getColumnCount());
        }
        if (item != null) {
            node.put("item-row", item.getRowIndex());
            node.put("item-column", item.getColumnIndex());
            node.putUnlessDefault("heading", item.isHeading());
        }
    }

    private static String bounds(AccessibilityNodeInfo info, Rect frame) {
        Rect box = new Rect();
        info.getBoundsInScreen(box);
        box.intersect(frame); // which leaves a box that is wholly outside as it is
        return "[" + box.left + "," + box.top + "][" + box.right + "," + box.bottom + "]";
    }

    private static String customActions(AccessibilityNodeInfo info) {
        List<String> labels = new ArrayList<>();
        for (AccessibilityNodeInfo.AccessibilityAction action : info.getActionList()) {
            if (action.getId() > LAST_SYSTEM_ACTION) {
                labels.add(jsonString(action.getLabel() == null ? "" : action.getLabel().toString()));
            }
        }
        return labels.isEmpty() ? null : labels.toString();
    }

    private static String jsonString(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("[\\x00-\\x1f]", " ") + '"';
    }

    private static Object extra(AccessibilityNodeInfo info, String key) {
        try {
            return info.getExtras().get(key);
        } catch (RuntimeException unreadable) { // the extras hold a class that only the app has
            return null;
        }
    }
}
