<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.shelf">
  <application android:label="Shelf" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".HomeActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".FolderActivity" />
  </application>
</manifest>
