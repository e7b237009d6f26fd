package a11yassist.agent;

import android.app.UiAutomation;
import android.os.Looper;
import android.view.accessibility.AccessibilityEvent;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * Answers a11y-assist's requests on standard input and output, and exits when its input ends.
 * a11y_assist/adb/agent.py describes the protocol.
 *
 * <p>dx cannot translate lambdas, so the agent has none.
 */
public final class Main implements Runnable, UiAutomation.OnAccessibilityEventListener {
    private static final String PROTOCOL = "1";

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    /** Whether an event has come since the last read of the tree began. */
    private boolean changed;
    /** Whether the host has its tree, and waits to hear of one change. */
    private boolean awaited;

    /** Takes the path of its own dex, which it deletes: the runtime has already mapped it. */
    public static void main(String[] arguments) {
        new File(arguments[0]).delete();
        System.setOut(System.err);
        Looper.prepareMainLooper(); // from Android 14, connecting crashes without one
        new Thread(new Main(), "requests").start();
        Looper.loop();
    }

    @Override
    public void run() {
        try {
            serve(new Automation(this));
        } catch (Throwable failure) {
            Throwable cause = rootCause(failure);
            boolean busy = String.valueOf(cause.getMessage()).contains("already registered");
            send(busy ? "busy" : "fatal", cause.getClass().getName());
        } finally {
            // Android notices the death. A disconnect would also rewrite the user's rotation lock.
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve(Automation automation) throws IOException {
        send("hello", PROTOCOL);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            if (request.equals("tree")) {
                sendTree(automation);
            } else {
                send("error", "UnknownRequest");
            }
        }
    }

    private void sendTree(Automation automation) {
        synchronized (this) {
            changed = awaited = false;
        }
        try {
            send("tree", Xml.document(new Walk().read(automation.windows())));
        } catch (Exception failure) {
            send("error", failure.getClass().getName()); // never its message, which may quote the screen
        }
        synchronized (this) {
            awaited = true;
            reportChange();
        }
    }

    @Override
    public synchronized void onAccessibilityEvent(AccessibilityEvent event) {
        changed = true; // the event itself is not read, as it carries what was typed
        reportChange();
    }

    private void reportChange() {
        if (changed && awaited) {
            awaited = false;
            send("changed", "");
        }
    }

    private synchronized void send(String kind, String payload) {
        byte[] body = payload.getBytes(StandardCharsets.UTF_8);
        byte[] head = ("a11y " + kind + " " + body.length + "\n").getBytes(StandardCharsets.UTF_8);
        byte[] frame = new byte[head.length + body.length];
        System.arraycopy(head, 0, frame, 0, head.length);
        System.arraycopy(body, 0, frame, head.length, body.length);
        try {
            out.write(frame);
        } catch (IOException hostGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static Throwable rootCause(Throwable failure) {
        while (failure.getCause() != null && !String.valueOf(failure.getMessage()).contains("already registered")) {
            failure = failure.getCause();
        }
        return failure;
    }
}
