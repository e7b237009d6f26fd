<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name">Shop</string>
    <string name="leave">Leave the shop</string>
    <string name="find">Search</string>
    <string name="email_caption">Email:</string>
    <string name="a11y_cart">Your trolley</string>

    <style name="Help">
        <item name="android:contentDescription">Help</item>
    </style>
</resources>
