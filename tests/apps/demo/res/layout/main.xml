<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column">
  <FrameLayout android:id="@+id/page" android:layout_width="match_parent" android:layout_height="0dp" android:layout_weight="1" />
  <LinearLayout style="@style/Line">
    <Button android:id="@+id/tab_plants" style="@style/Tab" android:text="Plants" />
    <Button android:id="@+id/tab_today" style="@style/Tab" android:text="Today" />
    <Button android:id="@+id/tab_tips" style="@style/Tab" android:text="Tips" />
  </LinearLayout>
</LinearLayout>
