<shape xmlns:android="http://schemas.android.com/apk/res/android">
  <solid android:color="@color/green_pale" />
  <corners android:radius="12dp" />
</shape>
