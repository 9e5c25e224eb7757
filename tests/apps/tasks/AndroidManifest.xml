<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.tasks">
  <application android:label="Tasks" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Screens$Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Screens$Plain" android:exported="true"
        android:parentActivityName=".Screens$Main">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:scheme="tasks" android:host="plain" />
      </intent-filter>
    </activity>
    <activity android:name=".Screens$Top" android:launchMode="singleTop" />
    <activity android:name=".Screens$OwnTask" android:launchMode="singleTask" />
    <activity android:name=".Screens$Alone" android:launchMode="singleInstance" />
    <activity android:name=".Screens$Floating" android:theme="@android:style/Theme.Material.Dialog" />
    <activity android:name=".Screens$Trampoline" />
    <activity android:name=".Screens$Wide" android:screenOrientation="landscape" />
    <activity android:name=".Screens$Flexible" android:configChanges="orientation|screenSize" />
    <activity-alias android:name=".Screens$Alias" android:targetActivity=".Screens$Top" />
  </application>
</manifest>
