<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/atlas" android:title="Atlas" />
  <item android:id="@+id/editor" android:title="Editor" />
</menu>
