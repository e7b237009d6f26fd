package a11yassist.agent;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Drops the values of password fields, so that they never leave the device. The host finds the secrets that Android
 * does not mark, but it cannot look for the echoes of a value that it never sees, so those are dropped here too.
 */
final class Passwords {
    private static final String[] WORDED = {
        "text", "content-desc", "hint", "error", "tooltip-text", "pane-title", "state-description", "role-description",
        "window-title", "custom-actions",
    };
    // android.text.InputType: the class and variation of text, visible, web and number passwords.
    private static final int TEXT = 0x81;
    private static final int VISIBLE = 0x91;
    private static final int WEB = 0xE1;
    private static final int NUMBER = 0x12;
    /** The length of the shortest usual PIN. Far from its field, a shorter value is just a number or a word. */
    private static final int DISTINCTIVE_LENGTH = 4;
    private static final int LONGEST_SPELLED = 12;
    private static final String DOTS = "[\u2022\u25cf*\u00b7\u2219\\s]*";
    private static final String WITHHELD = "(withheld)";

    private Passwords() {}

    static void drop(Collection<Node> nodes) {
        Set<Node> fields = new HashSet<>();
        for (Node node : nodes) {
            if (isPassword(node) && !node.get("text").isEmpty()) {
                fields.add(node);
            }
        }
        Set<Node> echoes = new HashSet<>();
        for (Node field : fields) {
            String value = field.get("text");
            if (!showsHint(field) && !value.matches(DOTS)) {
                findEchoes(field, value, nodes, echoes);
            }
        }
        for (Node field : fields) {
            if (showsHint(field)) {
                field.put("hint", field.get("hint").isEmpty() ? field.get("text") : field.get("hint"));
                field.put("text", "");
            } else {
                blank(field);
            }
        }
        echoes.removeAll(fields);
        for (Node echo : echoes) {
            blank(echo);
        }
    }

    private static boolean isPassword(Node node) {
        int type = node.get("input-type").isEmpty() ? 0 : Integer.parseInt(node.get("input-type")) & 0xFFF;
        return node.get("password").equals("true") || type == TEXT || type == VISIBLE || type == WEB || type == NUMBER;
    }

    private static boolean showsHint(Node field) {
        return field.get("showing-hint").equals("true") || field.get("text").equals(field.get("hint"));
    }

    /** Leaves only the length, which also tells the host to paint over the node. */
    private static void blank(Node node) {
        node.put("text-length", node.get("text").length());
        node.put("text", "");
    }

    /** Cuts the value out of all but the nodes' texts, and adds the nodes that may draw it to `echoes`. */
    private static void findEchoes(Node field, String value, Collection<Node> nodes, Set<Node> echoes) {
        Pattern pattern = pattern(value.trim());
        for (Node node : nodes) {
            boolean inside = isWithin(node, field);
            if (inside && node.get("text").length() == 1 && value.contains(node.get("text"))) {
                echoes.add(node); // one cell of a code
            }
            if (value.length() < DISTINCTIVE_LENGTH && !inside && !isWithin(field, node)) {
                continue;
            }
            for (String name : WORDED) {
                Matcher matcher = pattern.matcher(node.get(name));
                if (!matcher.find()) {
                    continue;
                }
                if (!name.equals("text")) {
                    node.put(name, matcher.replaceAll(WITHHELD));
                }
                if (name.equals("text") || node.children.isEmpty()) {
                    echoes.add(node);
                }
            }
        }
    }

    private static boolean isWithin(Node node, Node ancestor) {
        while (node != null && node != ancestor) {
            node = node.parent;
        }
        return node != null;
    }

    /** Matches the value as a whole word, also spaced out as apps do to have a code read digit by digit. */
    private static Pattern pattern(String value) {
        StringBuilder body = new StringBuilder(Pattern.quote(value));
        if (value.length() <= LONGEST_SPELLED) {
            body.append('|');
            for (int at = 0; at < value.length(); at = value.offsetByCodePoints(at, 1)) {
                body.append(at > 0 ? ",? " : "");
                body.append(Pattern.quote(value.substring(at, value.offsetByCodePoints(at, 1))));
            }
        }
        String edge = "(?!(?<=[A-Za-z])[A-Za-z]|(?<=[0-9])[0-9])";
        return Pattern.compile(edge + "(?:" + body + ")" + edge);
    }
}
