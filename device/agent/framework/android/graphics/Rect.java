package android.graphics;

public final class Rect {
    public int left, top, right, bottom;

    public void fakeSet(String bounds) {
        String[] parts = bounds.split("[\\[\\],]+");
        left = Integer.parseInt(parts[1]);
        top = Integer.parseInt(parts[2]);
        right = Integer.parseInt(parts[3]);
        bottom = Integer.parseInt(parts[4]);
    }

    public boolean intersect(Rect other) {
        if (left >= other.right || other.left >= right || top >= other.bottom || other.top >= bottom) {
            return false;
        }
        left = Math.max(left, other.left);
        top = Math.max(top, other.top);
        right = Math.min(right, other.right);
        bottom = Math.min(bottom, other.bottom);
        return true;
    }
}
