<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column" android:padding="16dp">
  <Switch android:id="@+id/ounces" style="@style/Title" android:minHeight="56dp" android:text="Show amounts in ounces" />
  <Switch android:id="@+id/confirm" style="@style/Title" android:minHeight="56dp" android:text="Ask before removing a plant" />
</LinearLayout>
