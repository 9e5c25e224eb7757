<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/add" android:icon="@drawable/add" android:showAsAction="always" android:title="Add plant" />
  <item android:id="@+id/sort" android:title="Sort by">
    <menu>
      <item android:id="@+id/sort_name" android:title="Name" />
      <item android:id="@+id/sort_thirst" android:title="Thirst" />
    </menu>
  </item>
  <item android:id="@+id/settings" android:title="Settings" />
  <item android:id="@+id/about" android:title="About" />
</menu>
