<TextView xmlns:android="http://schemas.android.com/apk/res/android"
  android:id="@+id/greeting"
  android:layout_width="match_parent"
  android:layout_height="match_parent"
  android:gravity="center"
  android:text="@string/greeting" />
