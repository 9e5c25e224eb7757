<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <Button android:id="@+id/next" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/close" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
