<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto"
    android:layout_width="match_parent" android:layout_height="wrap_content" android:orientation="vertical">
  <androidx.appcompat.widget.Toolbar android:id="@+id/toolbar" android:layout_width="match_parent" android:layout_height="wrap_content" app:menu="@menu/toolbar" />
  <Button android:id="@+id/launch" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/alert" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/popup" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/dialog" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <Button android:id="@+id/observed" android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
