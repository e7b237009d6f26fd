<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android">
    <CheckBox android:id="@+id/bought" />
    <TextView android:id="@+id/name" />
    <ImageButton android:id="@+id/action" android:src="@android:drawable/ic_menu_delete" />
</LinearLayout>
