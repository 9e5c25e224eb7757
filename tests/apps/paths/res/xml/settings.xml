<PreferenceScreen xmlns:android="http://schemas.android.com/apk/res/android">
  <Preference android:key="listened" android:title="Listened" />
  <Preference android:title="Linked">
    <intent android:targetPackage="dev.seedwalk.paths" android:targetClass="dev.seedwalk.paths.Green" />
  </Preference>
  <EditTextPreference android:key="name" android:title="Name" />
  <EditTextPreference android:key="town" android:title="Town" />
  <CheckBoxPreference android:key="flag" android:title="Flag" />
</PreferenceScreen>
