<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.compose">
  <application android:label="Compose">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
