<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content">
  <fragment android:id="@+id/chart" android:name="dev.seedwalk.hosts.Main$Chart" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
