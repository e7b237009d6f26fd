<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="" class="android.widget.FrameLayout" package="com.example.browser" content-desc="" checkable="false" checked="false" clickable="false" enabled="true" focusable="false" focused="false" scrollable="false" long-clickable="false" password="false" selected="false" visible-to-user="true" bounds="[0,0][1080,2400]" drawing-order="1" hint="">
    <node index="0" text="blog.example.com" resource-id="com.example.browser:id/address" class="android.widget.TextView" package="com.example.browser" content-desc="" checkable="false" checked="false" clickable="false" enabled="true" focusable="false" focused="false" scrollable="false" long-clickable="false" password="false" selected="false" visible-to-user="true" bounds="[42,126][1038,210]" drawing-order="1" hint=""/>
    <node index="1" text="Next article" resource-id="com.example.browser:id/article" class="android.widget.Button" package="com.example.browser" content-desc="" checkable="false" checked="false" clickable="true" enabled="true" focusable="true" focused="false" scrollable="false" long-clickable="false" password="false" selected="false" visible-to-user="true" bounds="[42,1050][1038,1197]" drawing-order="2" hint=""/>
  </node>
</hierarchy>
