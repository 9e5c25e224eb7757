<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.tasks">
  <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="26" />
  <application android:label="Tasks" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Screens$Main">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Screens$Plain" />
  </application>
</manifest>
