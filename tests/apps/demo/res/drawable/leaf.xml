<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:fillColor="@color/green" android:pathData="M11,21V14C6,14 3,11 3,6C8,6 11,8 11.7,11C12.5,6 16,3.5 21,3.5C21,9.5 18,12.8 13,13V21Z" />
</vector>
