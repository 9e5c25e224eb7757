<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" android:id="@+id/root"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:fitsSystemWindows="true" android:orientation="vertical">
  <View android:id="@+id/swatch" android:layout_width="24dp" android:layout_height="24dp"
      android:layout_marginTop="24dp" android:background="#f00" />
  <LinearLayout android:id="@+id/buttons" android:layout_width="match_parent"
      android:layout_height="wrap_content" />
  <EditText android:id="@+id/search" android:layout_width="match_parent" android:layout_height="48dp"
      android:hint="Find" android:imeOptions="actionSearch" android:inputType="text" />
  <EditText android:id="@+id/amount" android:layout_width="match_parent" android:layout_height="48dp"
      android:inputType="number" android:maxLength="4" />
  <EditText android:id="@+id/secret" android:layout_width="match_parent" android:layout_height="48dp"
      android:inputType="textPassword" />
  <Spinner android:id="@+id/spinner" android:layout_width="match_parent" android:layout_height="48dp" />
  <TextView android:layout_width="match_parent" android:layout_height="8dp" android:text="Hidden"
      android:visibility="invisible" />
  <TextView android:layout_width="match_parent" android:layout_height="8dp" android:alpha="0"
      android:text="Transparent" />
  <dev.seedwalk.widgets.Keypad android:layout_width="200dp" android:layout_height="48dp" />
  <FrameLayout android:id="@+id/pane" android:layout_width="match_parent"
      android:layout_height="match_parent">
    <ListView android:id="@+id/rows" android:layout_width="match_parent"
        android:layout_height="match_parent" />
  </FrameLayout>
</LinearLayout>
