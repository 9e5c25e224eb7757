<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.login">
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
  <application android:label="Login" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".LoginActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".HomeActivity" />
    <activity android:name=".AccountActivity" />
    <activity android:name=".OfferActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <category android:name="android.intent.category.BROWSABLE" />
        <data android:scheme="login" android:host="offer" />
      </intent-filter>
    </activity>
  </application>
</manifest>
