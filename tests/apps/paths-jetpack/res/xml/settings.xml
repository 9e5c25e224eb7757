<PreferenceScreen xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto">
  <Preference app:key="listened" app:title="Listened" />
  <SwitchPreferenceCompat app:key="flag" app:title="Flag" />
</PreferenceScreen>
