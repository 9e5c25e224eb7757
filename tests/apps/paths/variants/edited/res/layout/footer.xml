<merge xmlns:android="http://schemas.android.com/apk/res/android">
  <Button android:id="@+id/included" android:layout_width="match_parent" android:layout_height="48dp" />
</merge>
