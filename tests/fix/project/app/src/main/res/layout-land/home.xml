<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:a='http://schemas.android.com/apk/res/android'>
	<ImageButton
		a:id='@+id/share'
		a:src='@android:drawable/ic_menu_share'/>
</LinearLayout>
