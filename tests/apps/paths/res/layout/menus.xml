<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <Button android:id="@+id/pressed" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/popup" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
