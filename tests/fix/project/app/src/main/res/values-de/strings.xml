<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="leave">Den Laden verlassen</string>
    <string name="find">Suchen</string>
</resources>
