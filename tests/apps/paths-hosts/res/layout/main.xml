<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto"
    android:layout_width="match_parent" android:layout_height="wrap_content">
  <Button android:id="@+id/pick" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <com.google.android.material.navigation.NavigationView android:id="@+id/drawer" app:menu="@menu/drawer"
      android:layout_width="match_parent" android:layout_height="wrap_content" />
</LinearLayout>
