<PreferenceScreen xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto">
  <Preference app:key="listened" app:title="Listened" />
  <EditTextPreference app:key="name" app:title="Name" />
  <SwitchPreferenceCompat app:key="flag" app:title="Flag" />
</PreferenceScreen>
