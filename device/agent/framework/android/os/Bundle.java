package android.os;

import java.util.HashMap;
import java.util.Map;

public final class Bundle {
    public final Map<String, Object> fakeValues = new HashMap<>();

    public Object get(String key) { return fakeValues.get(key); }
}
