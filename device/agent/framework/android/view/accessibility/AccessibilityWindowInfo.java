package android.view.accessibility;

import android.graphics.Rect;
import fake.Scene;
import org.w3c.dom.Element;

public final class AccessibilityWindowInfo {
    private final Element root;

    public AccessibilityWindowInfo(Element root) { this.root = root; }

    public AccessibilityNodeInfo getRoot() { return AccessibilityNodeInfo.fakeOf(root, root); }
    public void getBoundsInScreen(Rect box) { box.fakeSet(root.getAttribute("bounds")); }
    public CharSequence getTitle() { return Scene.text(root, "window-title"); }
    public int getType() { return Scene.number(root, "window-type"); }
    public int getLayer() { return Scene.number(root, "window-layer"); }
    public boolean isActive() { return root.getAttribute("window-active").equals("true"); }
    public int getDisplayId() { Scene.since(30); return Scene.number(root, "display-id"); }
}
