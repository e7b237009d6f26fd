package android.app;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.os.Looper;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityWindowInfo;
import fake.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

public final class UiAutomation {
    public static final int FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES = 0x1;

    public interface OnAccessibilityEventListener {
        void onAccessibilityEvent(AccessibilityEvent event);
    }

    private int flags;
    private Element cached;

    public UiAutomation(Looper looper, IUiAutomationConnection connection) {
        Objects.requireNonNull(looper);
    }

    public void connect(int flags) {
        String refusal = flags == 1 ? Scene.text(Scene.read(), "refuse") : "This would suspend the screen reader.";
        if (refusal != null) {
            throw new IllegalStateException(refusal);
        }
    }

    public AccessibilityServiceInfo getServiceInfo() { return new AccessibilityServiceInfo(); }

    public void setServiceInfo(AccessibilityServiceInfo info) {
        flags = info.flags;
        cached = null;
    }

    public boolean clearCache() {
        Scene.since(34);
        cached = null;
        return true;
    }

    /** Sends a burst of events whenever the scene's file is replaced. */
    public void setOnAccessibilityEventListener(OnAccessibilityEventListener listener) {
        new Thread(() -> {
            for (long seen = Scene.FILE.lastModified(); ; LockSupport.parkNanos(5_000_000)) {
                long now = Scene.FILE.lastModified();
                for (int count = 0; now != seen && count < 100; count++) {
                    listener.onAccessibilityEvent(new AccessibilityEvent());
                }
                seen = now;
            }
        }).start();
    }

    public List<AccessibilityWindowInfo> getWindows() {
        cached = cached == null ? Scene.read() : cached;
        List<AccessibilityWindowInfo> windows = new ArrayList<>();
        boolean asked = (flags & AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS) != 0;
        for (Node root = cached.getFirstChild(); asked && root != null; root = root.getNextSibling()) {
            if (root instanceof Element) {
                windows.add(new AccessibilityWindowInfo((Element) root));
            }
        }
        return windows;
    }
}
