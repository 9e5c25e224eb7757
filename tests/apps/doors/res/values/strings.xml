<resources>
  <string name="compose">Compose</string>
</resources>
