<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.seedwalk.modern">
  <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.RECEIVE_BOOT_COMPLETED" />
  <uses-permission android:name="android.permission.WAKE_LOCK" />
  <application android:name=".App" android:appComponentFactory="androidx.core.app.CoreComponentFactory"
      android:label="Modern" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".MainActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>

    <!-- From the libraries' manifests. -->
    <provider android:name="androidx.startup.InitializationProvider" android:authorities="dev.seedwalk.modern.androidx-startup">
      <meta-data android:name="androidx.work.WorkManagerInitializer" android:value="androidx.startup" />
    </provider>
    <service android:name="androidx.work.impl.background.systemjob.SystemJobService" android:permission="android.permission.BIND_JOB_SERVICE" />
    <receiver android:name="androidx.work.impl.utils.ForceStopRunnable$BroadcastReceiver" />
    <receiver android:name="androidx.work.impl.background.systemalarm.RescheduleReceiver" android:enabled="false" />
    <provider android:name="com.google.firebase.provider.FirebaseInitProvider"
        android:authorities="dev.seedwalk.modern.firebaseinitprovider" android:initOrder="100" />
    <service android:name="com.google.firebase.components.ComponentDiscoveryService">
      <meta-data android:name="com.google.firebase.components:com.google.firebase.FirebaseCommonKtxRegistrar"
          android:value="com.google.firebase.components.ComponentRegistrar" />
    </service>
  </application>
</manifest>
