<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Column" android:paddingHorizontal="16dp">
  <TextView style="@style/Label" android:labelFor="@+id/name" android:text="Name" />
  <EditText android:id="@+id/name" style="@style/Field" android:hint="Name" android:inputType="textCapWords" android:maxLength="30" />
  <TextView style="@style/Label" android:labelFor="@+id/days" android:text="Days between waterings" />
  <EditText android:id="@+id/days" style="@style/Field" android:hint="1 to 60" android:inputType="number" />
  <TextView style="@style/Label" android:labelFor="@+id/room" android:text="Room" />
  <Spinner android:id="@+id/room" style="@style/Field" android:entries="@array/rooms" />
  <Button android:id="@+id/save" style="@style/Filled" android:layout_marginTop="24dp" android:text="Save" />
</LinearLayout>
