<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" android:layout_width="match_parent" android:layout_height="wrap_content">
  <Button android:id="@+id/add" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/hidden" android:layout_width="match_parent" android:layout_height="wrap_content" android:visibility="gone" />
  <ListView android:id="@+id/notes" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
