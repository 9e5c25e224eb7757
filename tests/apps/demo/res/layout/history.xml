<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
  <FrameLayout android:layout_width="match_parent" android:layout_height="0dp" android:layout_weight="1">
    <LinearLayout android:id="@+id/waterings" style="@style/Column" android:padding="16dp" />
    <TextView android:id="@+id/no_waterings" style="@style/Body" android:layout_gravity="center" android:gravity="center"
        android:text="No waterings recorded." />
  </FrameLayout>
  <LinearLayout style="@style/Line" android:background="@android:color/white">
    <Button android:id="@+id/statistics" style="@style/Flat" android:text="Statistics" />
    <Button android:id="@+id/clear" style="@style/Flat" android:text="Clear history" />
  </LinearLayout>
</LinearLayout>
