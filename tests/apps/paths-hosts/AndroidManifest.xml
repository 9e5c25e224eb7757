<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.hosts">
  <application android:label="Hosts">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Main$Atlas" />
    <activity android:name=".Main$Editor" />
  </application>
</manifest>
