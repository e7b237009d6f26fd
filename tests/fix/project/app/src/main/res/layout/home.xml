<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:id="@+id/home"
    android:layout_width="match_parent"
    android:layout_height="match_parent">

    <!-- <ImageButton android:id="@+id/share" /> -->
    <ImageButton
        android:id="@+id/share"
        android:layout_width="48dp"
        android:layout_height="48dp"
        android:src="@android:drawable/ic_menu_share" />

    <ImageButton android:id="@+id/search" android:tag="a > b" android:src="@android:drawable/ic_menu_search"/>

    <ImageButton android:id="@+id/close" android:contentDescription="@string/leave" />
    <ImageButton android:id="@+id/help" style="@style/Help" />
    <ImageButton android:id="@+id/logo" android:contentDescription="@null" />
    <ImageButton android:id="@+id/wish" android:src="@drawable/heart" />
    <ImageButton android:id="@+id/action" android:src="@android:drawable/ic_menu_add" />
    <ImageButton android:id="@+id/sort_order" />

    <TextView android:text="@string/email_caption" />
    <EditText android:id="@+id/email" />
    <EditText android:id="@+id/coupon" />

    <include android:id="@+id/banner" layout="@layout/row" />
</LinearLayout>
