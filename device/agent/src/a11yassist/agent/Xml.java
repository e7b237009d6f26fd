package a11yassist.agent;

import java.util.List;
import java.util.Map;

/** Writes the dump. Android's own serializer throws on control characters, and older ones on emoji. */
final class Xml {
    private Xml() {}

    static String document(List<Node> roots) {
        StringBuilder xml = new StringBuilder("<hierarchy source=\"a11y-assist-agent\">");
        for (Node root : roots) {
            write(xml, root);
        }
        return xml.append("</hierarchy>").toString();
    }

    private static void write(StringBuilder xml, Node node) {
        xml.append("<node");
        for (Map.Entry<String, String> attribute : node.attributes.entrySet()) {
            xml.append(' ').append(attribute.getKey()).append("=\"");
            escape(xml, attribute.getValue());
            xml.append('"');
        }
        xml.append('>');
        for (Node child : node.children) {
            write(xml, child);
        }
        xml.append("</node>");
    }

    private static void escape(StringBuilder xml, String text) {
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int point = text.codePointAt(at);
            if ("<>&\"\t\n\r".indexOf(point) >= 0) {
                xml.append("&#").append(point).append(';');
            } else if (point < ' ' || (point >= 0xD800 && point <= 0xDFFF) || point == 0xFFFE || point == 0xFFFF) {
                xml.append('\ufffd'); // XML cannot hold it
            } else {
                xml.appendCodePoint(point);
            }
        }
    }
}
