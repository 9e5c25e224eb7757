<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column" android:padding="16dp">
  <LinearLayout style="@style/Card">
    <TextView style="@style/Title" android:text="Thirsty today" />
    <TextView android:id="@+id/thirsty" style="@style/Body" />
  </LinearLayout>
  <Button android:id="@+id/water_all" style="@style/Filled" android:text="Water them all" />
</LinearLayout>
