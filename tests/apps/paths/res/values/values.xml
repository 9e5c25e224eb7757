<resources>
  <string name="name">@string/paths</string>
  <string name="paths">Paths</string>
  <string name="nothing">Nothing</string>
  <string name="chicken">@string/egg</string>
  <string name="egg">@string/chicken</string>
  <string-array name="colours">
    <item>Red</item>
    <item>Green</item>
  </string-array>
</resources>
