<!-- What Google's Gradle plugin would write for a Firebase project. No such project exists. -->
<resources>
  <string name="google_app_id">1:0:android:0</string>
  <string name="google_api_key">none</string>
  <string name="project_id">fixture</string>
</resources>
