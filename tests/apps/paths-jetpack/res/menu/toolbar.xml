<menu xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto">
  <item android:id="@+id/open_pager" android:title="Pager" app:showAsAction="always" />
  <item android:id="@+id/open_settings" android:title="Settings" />
</menu>
