<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <Button android:id="@+id/menus" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/dialogs" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/panes" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/idle" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/same_red" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/same_green" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/loop_rows" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/loop_form" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/implicit" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/link" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/outside" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/posted" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/by_enum" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/dead" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/named" android:layout_width="match_parent" android:layout_height="wrap_content" android:onClick="openSettings" />
  <include layout="@layout/footer" />
</LinearLayout>
