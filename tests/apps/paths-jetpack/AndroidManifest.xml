<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.jetpack">
  <application android:label="Jetpack" android:theme="@style/Theme.AppCompat.Light">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Tools" />
    <activity android:name=".Pager" />
    <activity android:name=".Settings" />
    <activity android:name=".Red" />
    <activity android:name=".Green" />
  </application>
</manifest>
