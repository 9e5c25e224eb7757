<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Card">
  <TextView android:id="@+id/when" style="@style/Title" />
  <TextView android:id="@+id/amount" style="@style/Body" />
</LinearLayout>
