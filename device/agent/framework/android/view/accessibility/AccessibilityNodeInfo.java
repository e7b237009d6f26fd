package android.view.accessibility;

import android.graphics.Rect;
import android.os.Bundle;
import fake.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

public class AccessibilityNodeInfo {
    private final Element element;
    private final Element root;
    private final List<Element> children = new ArrayList<>();

    private AccessibilityNodeInfo(Element element, Element root) {
        this.element = element;
        this.root = root;
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element) {
                children.add((Element) child);
            }
        }
    }

    static AccessibilityNodeInfo fakeOf(Element element, Element root) {
        switch (element.getTagName()) {
            case "null": return null;
            case "cycle": return new AccessibilityNodeInfo(root, root);
            case "crash": throw new IllegalStateException(element.getAttribute("text"));
            default: return new AccessibilityNodeInfo(element, root);
        }
    }

    public int getChildCount() { return children.size(); }
    public AccessibilityNodeInfo getChild(int index) { return fakeOf(children.get(index), root); }
    public void getBoundsInScreen(Rect box) { box.fakeSet(text("bounds")); }
    public CharSequence getText() { return text("text"); }
    public CharSequence getClassName() { return text("class"); }
    public CharSequence getPackageName() { return text("package"); }
    public CharSequence getContentDescription() { return text("content-desc"); }
    public CharSequence getError() { return text("error"); }
    public String getViewIdResourceName() { return text("resource-id"); }
    public CharSequence getHintText() { Scene.since(26); return text("hint"); }
    public CharSequence getPaneTitle() { Scene.since(28); return text("pane-title"); }
    public CharSequence getTooltipText() { Scene.since(28); return text("tooltip-text"); }
    public CharSequence getStateDescription() { Scene.since(30); return text("state-description"); }
    public boolean isCheckable() { return flag("checkable"); }
    public boolean isChecked() { return flag("checked"); }
    public boolean isClickable() { return flag("clickable"); }
    public boolean isFocusable() { return flag("focusable"); }
    public boolean isFocused() { return flag("focused"); }
    public boolean isScrollable() { return flag("scrollable"); }
    public boolean isPassword() { return flag("password"); }
    public boolean isSelected() { return flag("selected"); }
    public boolean isLongClickable() { return flag("long-clickable"); }
    public boolean isEnabled() { return !"false".equals(text("enabled")); }
    public boolean isVisibleToUser() { return !"false".equals(text("visible-to-user")); }
    public boolean isImportantForAccessibility() { return !"false".equals(text("a11y-important")); }
    public boolean isShowingHintText() { Scene.since(26); return flag("showing-hint"); }
    public boolean isHeading() { Scene.since(28); return flag("heading"); }
    public boolean isScreenReaderFocusable() { Scene.since(28); return flag("screen-reader-focusable"); }
    public int getDrawingOrder() { return number("drawing-order"); }
    public int getInputType() { return number("input-type"); }
    public int getLiveRegion() { return number("live-region"); }
    public AccessibilityNodeInfo getLabelFor() { return linked("label-for"); }
    public AccessibilityNodeInfo getLabeledBy() { return linked("labeled-by"); }
    public AccessibilityNodeInfo getTraversalBefore() { return linked("traversal-before"); }
    public AccessibilityNodeInfo getTraversalAfter() { return linked("traversal-after"); }
    public RangeInfo getRangeInfo() { return text("range-type") == null ? null : new RangeInfo(); }
    public CollectionInfo getCollectionInfo() { return text("collection-rows") == null ? null : new CollectionInfo(); }
    public CollectionItemInfo getCollectionItemInfo() {
        return text("item-row") == null ? null : new CollectionItemInfo();
    }

    /** Holds what AndroidX would put there. */
    public Bundle getExtras() {
        if (flag("foreign-extras")) {
            throw new RuntimeException("ClassNotFoundException when unmarshalling");
        }
        String compat = "androidx.view.accessibility.AccessibilityNodeInfoCompat.";
        Bundle extras = new Bundle();
        extras.fakeValues.put("AccessibilityNodeInfo.roleDescription", text("role-description"));
        extras.fakeValues.put(compat + "HINT_TEXT_KEY", text("hint"));
        extras.fakeValues.put(compat + "PANE_TITLE_KEY", text("pane-title"));
        extras.fakeValues.put(compat + "TOOLTIP_TEXT_KEY", text("tooltip-text"));
        extras.fakeValues.put(compat + "STATE_DESCRIPTION_KEY", text("state-description"));
        extras.fakeValues.put(compat + "BOOLEAN_PROPERTY_KEY",
                (flag("screen-reader-focusable") ? 1 : 0) | (flag("heading") ? 2 : 0) | (flag("showing-hint") ? 4 : 0));
        return extras;
    }

    /** Lists two of Android's own actions, then the scene's. */
    public List<AccessibilityAction> getActionList() {
        List<AccessibilityAction> actions = new ArrayList<>();
        actions.add(new AccessibilityAction(0x10, "Open"));
        actions.add(new AccessibilityAction(0x01020036, null));
        Matcher labels = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"").matcher(element.getAttribute("custom-actions"));
        while (labels.find()) {
            String label = labels.group(1).replaceAll("\\\\(.)", "$1");
            actions.add(new AccessibilityAction(0x7f080000 + actions.size(), label.isEmpty() ? null : label));
        }
        return actions;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof AccessibilityNodeInfo && ((AccessibilityNodeInfo) other).element == element;
    }

    @Override
    public int hashCode() { return element.hashCode(); }

    private String text(String name) { return Scene.text(element, name); }
    private boolean flag(String name) { return "true".equals(text(name)); }
    private int number(String name) { return Scene.number(element, name); }

    private AccessibilityNodeInfo linked(String name) {
        NodeList all = element.getOwnerDocument().getElementsByTagName("node");
        for (int index = 0; text(name) != null && index < all.getLength(); index++) {
            if (((Element) all.item(index)).getAttribute("node-id").equals(text(name))) {
                return new AccessibilityNodeInfo((Element) all.item(index), root);
            }
        }
        return null;
    }

    public static final class AccessibilityAction {
        private final int id;
        private final CharSequence label;

        AccessibilityAction(int id, CharSequence label) {
            this.id = id;
            this.label = label;
        }

        public int getId() { return id; }
        public CharSequence getLabel() { return label; }
    }

    public final class RangeInfo {
        public int getType() { return number("range-type"); }
        public float getMin() { return Float.parseFloat(text("range-min")); }
        public float getMax() { return Float.parseFloat(text("range-max")); }
        public float getCurrent() { return Float.parseFloat(text("range-current")); }
    }

    public final class CollectionInfo {
        public int getRowCount() { return number("collection-rows"); }
        public int getColumnCount() { return number("collection-columns"); }
    }

    public final class CollectionItemInfo {
        public int getRowIndex() { return number("item-row"); }
        public int getColumnIndex() { return number("item-column"); }
        public boolean isHeading() { return false; }
    }
}
