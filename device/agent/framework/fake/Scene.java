package fake;

import android.os.Build;
import java.io.File;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;

/**
 * What the fake framework shows: the dump in the file that the property "scene" names, read afresh each time.
 * Besides nodes it may hold a child that has gone (null), one that is the window's root again (cycle) and one whose
 * fetching fails (crash). The root's "refuse" is the message with which connecting fails.
 */
public final class Scene {
    public static final File FILE = new File(System.getProperty("scene", ""));

    private Scene() {}

    public static Element read() {
        try {
            return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(FILE).getDocumentElement();
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Fails as Android does when a method is newer than the device. */
    public static void since(int api) {
        if (Build.VERSION.SDK_INT < api) {
            throw new NoSuchMethodError();
        }
    }

    /** Returns an attribute or null. "U+0001" stands for a character that XML cannot hold. */
    public static String text(Element element, String name) {
        String text = element.getAttribute(name).replace("U+0001", "\u0001").replace("U+D83D", "\ud83d");
        return element.hasAttribute(name) ? text : null;
    }

    public static int number(Element element, String name) {
        return element.hasAttribute(name) ? Integer.parseInt(element.getAttribute(name)) : 0;
    }
}
