package a11yassist.agent;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.os.Build;
import android.os.Looper;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityWindowInfo;
import java.util.List;

/** The connection to Android's accessibility manager. The agent's three hidden members are all used here. */
final class Automation {
    private static final int EVENTS = AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED
            | AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED
            | AccessibilityEvent.TYPE_WINDOWS_CHANGED
            | AccessibilityEvent.TYPE_VIEW_CLICKED
            | AccessibilityEvent.TYPE_VIEW_SELECTED
            | AccessibilityEvent.TYPE_VIEW_FOCUSED
            | AccessibilityEvent.TYPE_VIEW_SCROLLED
            | AccessibilityEvent.TYPE_VIEW_TEXT_CHANGED;

    private final UiAutomation automation;
    private final AccessibilityServiceInfo info;

    Automation(UiAutomation.OnAccessibilityEventListener listener) throws ReflectiveOperationException {
        Object connection = Class.forName("android.app.UiAutomationConnection").getConstructor().newInstance();
        automation = UiAutomation.class
                .getConstructor(Looper.class, Class.forName("android.app.IUiAutomationConnection"))
                .newInstance(Looper.getMainLooper(), connection);
        UiAutomation.class.getMethod("connect", int.class)
                .invoke(automation, UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES);
        info = automation.getServiceInfo();
        info.eventTypes = EVENTS;
        info.flags |= AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS
                | AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS
                | AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS;
        automation.setServiceInfo(info);
        automation.setOnAccessibilityEventListener(listener);
    }

    /** Returns the default display's windows. The cache is emptied first, as Compose may change with no event. */
    List<AccessibilityWindowInfo> windows() {
        if (Build.VERSION.SDK_INT >= 34) {
            automation.clearCache();
        } else {
            automation.setServiceInfo(info);
        }
        return automation.getWindows();
    }
}
