<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/water_now" android:title="Water now" />
  <item android:id="@+id/rename" android:title="Edit" />
  <item android:id="@+id/remove" android:title="Remove" />
</menu>
