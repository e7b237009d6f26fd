package a11yassist.agent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One element of the XML. */
final class Node {
    /** With this, a node stays under the host's limit of a million characters. */
    private static final int MAX_CHARACTERS = 20000;

    final Map<String, String> attributes = new LinkedHashMap<>();
    final List<Node> children = new ArrayList<>();
    Node parent;

    /** Sets an attribute that is always written. */
    void put(String name, Object value) {
        String text = value == null ? "" : value.toString();
        attributes.put(name, text.length() > MAX_CHARACTERS ? text.substring(0, MAX_CHARACTERS) : text);
    }

    /** Sets an attribute that is left out when it is null, empty, false or the integer 0. */
    void putUnlessDefault(String name, Object value) {
        if (value != null && !value.equals(false) && !value.equals(0) && !value.toString().isEmpty()) {
            put(name, value);
        }
    }

    String get(String name) {
        return attributes.containsKey(name) ? attributes.get(name) : "";
    }
}
