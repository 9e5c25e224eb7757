<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column" android:padding="16dp">
  <ImageView android:layout_width="128dp" android:layout_height="128dp" android:layout_gravity="center"
      android:layout_margin="20dp" android:background="@drawable/badge" android:importantForAccessibility="no"
      android:padding="24dp" android:src="@drawable/leaf" />
  <LinearLayout style="@style/Card">
    <TextView android:id="@+id/status" style="@style/Title" />
    <TextView android:id="@+id/schedule" style="@style/Body" />
  </LinearLayout>
  <Button android:id="@+id/water" style="@style/Filled" android:text="Water now" />
  <LinearLayout style="@style/Line">
    <Button android:id="@+id/history" style="@style/Flat" android:text="History" />
    <Button android:id="@+id/edit" style="@style/Flat" android:text="Edit" />
  </LinearLayout>
</LinearLayout>
