<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
  <ListView android:id="@+id/plants" style="@style/Column" android:divider="@null" />
  <TextView android:id="@+id/no_plants" style="@style/Body" android:layout_gravity="center" android:gravity="center"
      android:text="No plants yet. Tap + to add one." />
</FrameLayout>
