<navigation xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto"
    android:id="@+id/graph" app:startDestination="@id/notes_page">
  <fragment android:id="@+id/notes_page" android:name="dev.seedwalk.jetpack.Notes">
    <action android:id="@+id/open_note" app:destination="@id/note_page" />
  </fragment>
  <fragment android:id="@+id/note_page" android:name="dev.seedwalk.jetpack.Note" />
  <dialog android:id="@+id/question_page" android:name="dev.seedwalk.jetpack.Question" />
  <activity android:id="@+id/tools_page" android:name="dev.seedwalk.jetpack.Tools" />
</navigation>
