<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/bar_red" android:title="Red" android:showAsAction="always" />
  <item android:id="@+id/nothing" android:title="@string/nothing" />
  <item android:title="More">
    <menu>
      <item android:id="@+id/inner_green" android:title="Green" />
    </menu>
  </item>
</menu>
