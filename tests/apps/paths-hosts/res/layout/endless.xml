<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content">
  <Button android:id="@+id/save" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <include layout="@layout/endless" />
</LinearLayout>
