<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <Button android:id="@+id/ask_red" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/ask_green" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/choose" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/custom" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/managed" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/fragment" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/busy" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/first" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/second" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
