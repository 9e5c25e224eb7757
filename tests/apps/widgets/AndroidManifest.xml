<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.widgets">
  <application android:label="Widgets" android:enableOnBackInvokedCallback="true"
      android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Gestures" android:exported="true" />
  </application>
</manifest>
