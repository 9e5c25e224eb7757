<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <Button android:id="@+id/tools" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <androidx.recyclerview.widget.RecyclerView android:id="@+id/notes" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
