<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.demo">
  <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="34" />
  <application android:icon="@drawable/leaf" android:label="Sprout" android:theme="@style/Sprout">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".PlantActivity" />
    <activity android:name=".EditPlantActivity" android:label="New plant" />
    <activity android:name=".HistoryActivity" android:label="Watering history" />
    <activity android:name=".SettingsActivity" android:label="Settings" />
  </application>
</manifest>
