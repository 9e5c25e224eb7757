<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <FrameLayout android:id="@+id/container" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
