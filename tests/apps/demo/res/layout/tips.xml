<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column" android:padding="16dp">
  <LinearLayout style="@style/Card">
    <TextView style="@style/Title" android:text="Feel the soil" />
    <TextView style="@style/Body" android:text="Water when the top two centimetres are dry." />
  </LinearLayout>
  <LinearLayout style="@style/Card">
    <TextView style="@style/Title" android:text="Turn the pot" />
    <TextView style="@style/Body" android:text="A quarter turn each week keeps a plant upright." />
  </LinearLayout>
  <LinearLayout style="@style/Card">
    <TextView style="@style/Title" android:text="Rest in winter" />
    <TextView style="@style/Body" android:text="Most plants drink half as much in the dark months." />
  </LinearLayout>
</LinearLayout>
