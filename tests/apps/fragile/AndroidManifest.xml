<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.fragile">
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:label="Fragile" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
