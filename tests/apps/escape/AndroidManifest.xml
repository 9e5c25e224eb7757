<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.escape">
  <application android:label="Escape" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
