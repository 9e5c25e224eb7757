<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Line"
    android:gravity="center_vertical" android:paddingHorizontal="16dp" android:paddingVertical="12dp">
  <ImageView android:layout_width="48dp" android:layout_height="48dp" android:background="@drawable/badge"
      android:importantForAccessibility="no" android:padding="10dp" android:src="@drawable/leaf" />
  <LinearLayout style="@style/Line" android:orientation="vertical" android:paddingStart="16dp">
    <TextView android:id="@+id/name" style="@style/Title" />
    <TextView android:id="@+id/status" style="@style/Body" />
  </LinearLayout>
</LinearLayout>
