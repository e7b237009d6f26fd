<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android">
    <ImageButton android:id="@+id/transport" android:src="@android:drawable/ic_media_play" />
    <ImageButton android:id="@+id/next" android:src="@android:drawable/ic_media_next" />
</LinearLayout>
