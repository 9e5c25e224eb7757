<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <EditText android:id="@+id/code" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <EditText android:id="@+id/amount" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/save" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
