<appwidget-provider xmlns:android="http://schemas.android.com/apk/res/android"
    android:configure="dev.seedwalk.doors.Board$Configure" android:initialLayout="@layout/board" android:minWidth="110dp" />
