<shortcuts xmlns:android="http://schemas.android.com/apk/res/android">
  <shortcut android:shortcutId="compose" android:shortcutShortLabel="@string/compose">
    <intent android:action="compose" android:targetPackage="dev.seedwalk.doors" android:targetClass="dev.seedwalk.doors.Private" />
  </shortcut>
</shortcuts>
