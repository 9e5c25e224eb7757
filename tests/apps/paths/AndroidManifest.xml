<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.paths"
    android:versionCode="7" android:versionName="1.2">
  <uses-permission android:name="android.permission.VIBRATE" />
  <application android:label="@string/name" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Splash" />
    <activity-alias android:name=".Launcher" android:targetActivity=".Splash" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity-alias>
    <activity android:name=".Home" />
    <activity android:name=".Menus" android:parentActivityName=".Home" />
    <activity android:name=".Dialogs" />
    <activity android:name=".Panes" />
    <activity android:name=".Rows" />
    <activity android:name=".Tabs" />
    <activity android:name=".Form" />
    <activity android:name=".Settings" />
    <activity android:name=".Red" />
    <activity android:name=".Green" />
    <activity android:name=".Blue" android:exported="true">
      <intent-filter>
        <action android:name="dev.seedwalk.paths.BLUE" />
        <category android:name="android.intent.category.DEFAULT" />
      </intent-filter>
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:scheme="paths" android:host="blue" android:pathPrefix="/shade/" />
      </intent-filter>
    </activity>
  </application>
</manifest>
