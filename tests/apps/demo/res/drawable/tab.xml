<selector xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:drawable="@color/green_pale" android:state_selected="true" />
  <item android:drawable="@android:color/white" />
</selector>
