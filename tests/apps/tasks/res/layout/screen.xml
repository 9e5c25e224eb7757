<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:orientation="vertical">
  <TextView android:id="@+id/name" android:layout_width="200dp" android:layout_height="48dp" />
  <EditText android:id="@+id/order" android:layout_width="200dp" android:layout_height="48dp"
      android:imeOptions="actionGo" android:inputType="text" />
</LinearLayout>
