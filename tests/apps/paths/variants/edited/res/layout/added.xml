<merge xmlns:android="http://schemas.android.com/apk/res/android">
  <Button android:id="@+id/added" android:layout_width="match_parent" android:layout_height="wrap_content" />
</merge>
